-- test: servers=4
local store = game:GetService("DataStoreService"):GetDataStore("Data")

for _ = 1, 10 do
	task.wait(60)
	pcall(store.GetAsync, store, "Config") -- want: synchronized-requests
end
