-- test: commit-then-fail=IncrementAsync:1
local store = game:GetService("DataStoreService"):GetDataStore("Data")

pcall(store.GetAsync, store, "Coins")
assert(not pcall(store.IncrementAsync, store, "Coins", 10))
pcall(store.GetAsync, store, "Coins") -- want: cached-verification
