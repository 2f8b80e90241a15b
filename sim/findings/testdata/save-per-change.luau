local store = game:GetService("DataStoreService"):GetDataStore("Data")

for coins = 1, 20 do
	pcall(store.SetAsync, store, "User_1", coins) -- want: save-per-change
	task.wait(2)
end
