-- test: fail=SetAsync:1
local store = game:GetService("DataStoreService"):GetDataStore("Data")

game:BindToClose(function()
	while not pcall(store.SetAsync, store, "World", 1) do
		task.wait(1)
	end
end)
