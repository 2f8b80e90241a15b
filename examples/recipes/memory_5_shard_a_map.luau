-- Shard a sorted map
-- A sorted map lives on one partition, with that partition's request limit.
-- Several maps share the load, if every server picks the same map for a key.
-- sandstore-ignore-file: no-pcall for brevity; a game needs pcall
local MemoryStoreService = game:GetService("MemoryStoreService")

local SHARDS = 3
local shards = {}
for index = 1, SHARDS do
	shards[index] = MemoryStoreService:GetSortedMap(`Ratings_{index}`)
end

local function shardOf(userId: number): MemoryStoreSortedMap
	return shards[userId % SHARDS + 1]
end

for userId = 1, 9 do
	shardOf(userId):SetAsync(`User_{userId}`, true, 600, 1000 + userId * 53 % 200)
end
print("User_4 is rated", (select(2, shardOf(4):GetAsync("User_4"))))

-- The price: a ranking needs the best of every shard, merged.
local best = {}
for _, shard in shards do
	for _, item in shard:GetRangeAsync(Enum.SortDirection.Descending, 3) do
		table.insert(best, item)
	end
end
table.sort(best, function(a, b)
	return a.sortKey > b.sortKey
end)
for rank = 1, 3 do
	print(`{rank}. {best[rank].key} {best[rank].sortKey}`)
end
