-- test: latency=1s
local store = game:GetService("DataStoreService"):GetDataStore("Data")

game:BindToClose(function()
	task.spawn(function()
		pcall(store.SetAsync, store, "World", 1) -- want: unsaved-at-shutdown callbacks had returned
	end)
	task.wait(0.5)
end)
