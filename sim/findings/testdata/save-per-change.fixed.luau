local store = game:GetService("DataStoreService"):GetDataStore("Data")

for coins = 1, 20 do
	pcall(store.SetAsync, store, `User_{coins}`, coins)
end
for coins = 1, 20 do
	pcall(store.SetAsync, store, "User_1", coins)
	task.wait(5)
end
