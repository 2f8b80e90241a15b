local store = game:GetService("DataStoreService"):GetDataStore("Data")
local MemoryStoreService = game:GetService("MemoryStoreService")
local map = MemoryStoreService:GetHashMap("Map")

pcall(store.SetAsync, store, "Log", string.rep("x", 3_400_000)) -- want: near-size-limit 3400002 of the 4194304
pcall(store.SetAsync, store, "Over", string.rep("x", 4_200_000)) -- want: near-size-limit over the limit
pcall(map.SetAsync, map, "Log", string.rep("x", 27_000), 60) -- want: near-size-limit
