-- test: players=4
local DataStoreService = game:GetService("DataStoreService")
local Players = game:GetService("Players")

Players.PlayerAdded:Connect(function(player)
	pcall(function()
		DataStoreService:GetDataStore("Shard_" .. player.UserId % 4):GetAsync("User_" .. player.UserId)
		DataStoreService:GetDataStore("Inventory", tostring(player.UserId)):GetAsync("Items")
		DataStoreService:GetDataStore("Season" .. 1):GetAsync("Rules")
		for _, name in { "Map1", "Map2", "Map3", "User1" } do
			DataStoreService:GetDataStore(name):GetAsync("Rules")
		end
	end)
end)
