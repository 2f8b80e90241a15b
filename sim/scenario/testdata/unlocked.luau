-- Loads and saves without a lock, so a quick hop can lose coins.
local Players = game:GetService("Players")
local store = game:GetService("DataStoreService"):GetDataStore("PlayerData")
local profiles = {}

local function retry(method, ...)
	while true do
		local ok, value = pcall(method, store, ...)
		if ok then
			return value
		end
		task.wait(1)
	end
end

Players.PlayerAdded:Connect(function(player)
	profiles[player.UserId] = retry(store.GetAsync, `User_{player.UserId}`) or { Coins = 0 }
end)

Players.PlayerRemoving:Connect(function(player)
	local profile = profiles[player.UserId]
	profiles[player.UserId] = nil
	retry(store.SetAsync, `User_{player.UserId}`, profile)
end)

function _G.addCoins(userId, coins)
	while not profiles[userId] do
		task.wait(0.1)
	end
	profiles[userId].Coins += coins
	return profiles[userId].Coins
end
