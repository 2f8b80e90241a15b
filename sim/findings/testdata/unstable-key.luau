-- test: players=2
local store = game:GetService("DataStoreService"):GetDataStore("Data")
local Players = game:GetService("Players")

Players.PlayerAdded:Connect(function(player)
	assert(player:IsA("Player"))
	pcall(store.GetAsync, store, player.DisplayName) -- want: unstable-key
	pcall(store.GetAsync, store, `{player.Name}_Coins`) -- want: unstable-key
end)
