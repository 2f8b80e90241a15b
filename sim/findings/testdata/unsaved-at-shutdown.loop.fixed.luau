-- test: for=10s
local store = game:GetService("DataStoreService"):GetDataStore("Data")

-- The run ends in the middle of one of these writes.
for round = 1, math.huge do
	pcall(store.SetAsync, store, `Status_{round + 1000}`, round)
end
