local store = game:GetService("DataStoreService"):GetDataStore("Data")

pcall(store.UpdateAsync, store, "Coins", function(coins) -- want: transform-error arithmetic
	return coins + 1
end)
pcall(store.UpdateAsync, store, "Coins", function() -- want: transform-error cannot yield
	task.wait()
	return 1
end)
