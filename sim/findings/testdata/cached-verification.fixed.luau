-- test: commit-then-fail=IncrementAsync:1
local store = game:GetService("DataStoreService"):GetDataStore("Data")

pcall(store.GetAsync, store, "Coins")
assert(not pcall(store.IncrementAsync, store, "Coins", 10))
local fresh = Instance.new("DataStoreGetOptions")
fresh.UseCache = false
pcall(store.GetAsync, store, "Coins", fresh)
pcall(store.GetAsync, store, "Coins") -- the cache is right again

assert(not pcall(store.SetAsync, store, "Coins", print)) -- this never leaves the server
pcall(store.GetAsync, store, "Coins")
