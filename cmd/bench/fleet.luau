-- Each player has a ProfileStore session whose data changes every five seconds.
local Players = game:GetService("Players")
local ProfileStore = require(game.ServerScriptService.ProfileStore)
local store = ProfileStore.New("PlayerData", { Coins = 0, Items = {} })
local profiles = {}

Players.PlayerAdded:Connect(function(player)
	local profile = assert(store:StartSessionAsync(`{player.UserId}`))
	profiles[player] = profile
	while profile:IsActive() do
		profile.Data.Coins += 1
		task.wait(5)
	end
end)
Players.PlayerRemoving:Connect(function(player)
	if profiles[player] then
		profiles[player]:EndSession()
	end
end)
