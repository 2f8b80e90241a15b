-- test: players=4
local DataStoreService = game:GetService("DataStoreService")
local Players = game:GetService("Players")

Players.PlayerAdded:Connect(function(player)
	pcall(function()
		DataStoreService:GetDataStore("Inventory_" .. player.UserId):GetAsync("Items") -- want: store-per-player
		DataStoreService:GetDataStore(player.Name):GetAsync("Coins") -- want: store-per-player
	end)
end)
