-- test: servers=6 players=5
local store = game:GetService("DataStoreService"):GetDataStore("Data")
local page = string.rep("x", 100_000)

for _ = 1, 10 do
	pcall(store.SetAsync, store, `World_{game.JobId}`, page)
end
pcall(store.UpdateAsync, store, "Total", function(total)
	return (total or 0) + 12
end)
