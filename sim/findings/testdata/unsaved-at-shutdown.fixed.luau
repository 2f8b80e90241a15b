-- test: players=2
local store = game:GetService("DataStoreService"):GetDataStore("Data")
local Players = game:GetService("Players")

-- Each player is saved twice, and the shutdown waits for only one of the two.
local function save(player)
	pcall(store.SetAsync, store, `User_{player.UserId}`, 1)
end

Players.PlayerRemoving:Connect(save)
game:BindToClose(function()
	for _, player in Players:GetPlayers() do
		save(player)
	end
end)
