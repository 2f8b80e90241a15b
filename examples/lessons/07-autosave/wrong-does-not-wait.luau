-- A wrong fix: BindToClose starts the saves, and returns before they end.
local DataStoreService = game:GetService("DataStoreService")
local Players = game:GetService("Players")

local store = DataStoreService:GetDataStore("PlayerData")
local profiles = {} -- by user id

local function save(userId)
	if profiles[userId] then
		pcall(store.SetAsync, store, `User_{userId}`, profiles[userId])
	end
end

Players.PlayerAdded:Connect(function(player)
	local ok, saved = pcall(store.GetAsync, store, `User_{player.UserId}`)
	if ok and player.Parent then
		profiles[player.UserId] = saved or { Coins = 0 }
	end
end)

function _G.addCoins(userId, amount)
	profiles[userId].Coins += amount
end

Players.PlayerRemoving:Connect(function(player)
	save(player.UserId)
	profiles[player.UserId] = nil
end)

task.spawn(function()
	while true do
		task.wait(60)
		for userId in profiles do
			task.spawn(save, userId)
		end
	end
end)

game:BindToClose(function()
	for userId in profiles do
		task.spawn(save, userId)
	end
end)
