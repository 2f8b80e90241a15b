-- sandstore: studio=true api_access=false
assert(game:GetService("RunService"):IsStudio() and game.JobId == "")
local store = game:GetService("DataStoreService"):GetDataStore("Saves")
print(pcall(store.SetAsync, store, "key", 1))
local map = game:GetService("MemoryStoreService"):GetHashMap("Map")
print((pcall(map.GetAsync, map, "key")))
