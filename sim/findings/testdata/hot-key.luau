-- test: servers=6 players=5
local store = game:GetService("DataStoreService"):GetDataStore("Data")
local page = string.rep("x", 100_000)

for _ = 1, 10 do
	pcall(store.SetAsync, store, "World", page) -- want: hot-key KeyWrite
end
for _ = 1, 12 do
	pcall(store.UpdateAsync, store, "Total", function(total) -- want: hot-key conflicts
		return (total or 0) + 1
	end)
end
