-- test: servers=4
local store = game:GetService("DataStoreService"):GetDataStore("Data")

pcall(store.GetAsync, store, "Config")
task.wait(60 * math.random())
for _ = 1, 10 do
	pcall(store.GetAsync, store, "Config")
	task.wait(60)
end
