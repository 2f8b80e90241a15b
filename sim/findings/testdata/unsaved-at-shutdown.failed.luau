-- test: fail=SetAsync:1
local store = game:GetService("DataStoreService"):GetDataStore("Data")

game:BindToClose(function()
	pcall(store.SetAsync, store, "World", 1) -- want: unsaved-at-shutdown failed with 502
end)
