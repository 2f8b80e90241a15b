local store = game:GetService("DataStoreService"):GetDataStore("Data")
local MemoryStoreService = game:GetService("MemoryStoreService")
local map = MemoryStoreService:GetHashMap("Map")

pcall(store.SetAsync, store, "Log", string.rep("x", 3_300_000))
pcall(map.SetAsync, map, "Log", string.rep("x", 26_000), 60)
