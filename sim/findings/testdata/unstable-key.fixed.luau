-- test: players=2
local store = game:GetService("DataStoreService"):GetDataStore("Data")
local Players = game:GetService("Players")

Players.PlayerAdded:Connect(function(player)
	pcall(store.SetAsync, store, `User_{player.UserId}`, { Name = player.Name })
	pcall(store.GetAsync, store, "Player" .. player.UserId)
end)
