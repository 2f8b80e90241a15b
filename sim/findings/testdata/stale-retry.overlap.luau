local store = game:GetService("DataStoreService"):GetDataStore("Data")

for coins = 1, 14 do
	task.spawn(function()
		pcall(store.SetAsync, store, "Coins", coins) -- want: stale-retry
	end)
end
