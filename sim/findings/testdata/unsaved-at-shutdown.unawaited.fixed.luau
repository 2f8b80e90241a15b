-- test: latency=1s
local store = game:GetService("DataStoreService"):GetDataStore("Data")

game:BindToClose(function()
	task.spawn(pcall, store.GetAsync, store, "OnlyRead")
	pcall(store.SetAsync, store, "World", 1)
	task.spawn(pcall, store.GetAsync, store, "OnlyRead2")
end)
