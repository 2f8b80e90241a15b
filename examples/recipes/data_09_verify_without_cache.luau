-- Verify a write without the cache
-- sandstore: servers=2
-- For four seconds GetAsync repeats what this server last saw. To learn what the
-- store really holds, as after a write that reported failure, bypass the cache.
-- sandstore-ignore-file: no-pcall for brevity; a game needs pcall
local DataStoreService = game:GetService("DataStoreService")
local claims = DataStoreService:GetDataStore("Claims")

local fresh = Instance.new("DataStoreGetOptions")
fresh.UseCache = false

-- Both servers claim the prize at once, and the later write wins.
claims:SetAsync("Prize", game.JobId)
task.wait(2)

print("the cache says it is mine:", claims:GetAsync("Prize") == game.JobId)
print("the store says it is mine:", claims:GetAsync("Prize", fresh) == game.JobId)
