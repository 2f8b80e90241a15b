-- A wrong fix: SetAsync runs before pcall does.
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("Coins")

function _G.saveCoins(userId, coins)
	pcall(store:SetAsync(`User_{userId}`, coins))
	return true
end
