local store = game:GetService("DataStoreService"):GetDataStore("Data")

pcall(store.UpdateAsync, store, "Coins", function(coins)
	return (coins or 0) + 1
end)
pcall(store.UpdateAsync, store, "Coins", function()
	return nil
end)
