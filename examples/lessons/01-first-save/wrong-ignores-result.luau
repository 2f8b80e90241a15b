-- A wrong fix: the error is caught, and then forgotten.
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("Coins")

function _G.saveCoins(userId, coins)
	pcall(function()
		store:SetAsync(`User_{userId}`, coins)
	end)
	return true
end
