-- Shard a queue
-- Add to several queues in turn, and read from them in the same turn. The load
-- is spread, and the order stays close to first in, first out.
-- sandstore-ignore-file: no-pcall for brevity; a game needs pcall
local MemoryStoreService = game:GetService("MemoryStoreService")

local SHARDS = 3
local queues = {}
for index = 1, SHARDS do
	queues[index] = MemoryStoreService:GetQueue(`Jobs_{index}`)
end

local function rotation(): () -> MemoryStoreQueue
	local index = 0
	return function()
		index = index % SHARDS + 1
		return queues[index]
	end
end

local nextToAdd, nextToRead = rotation(), rotation()
for job = 1, 7 do
	nextToAdd():AddAsync(`job {job}`, 300)
end

-- One empty shard proves nothing; the work is done when they all are.
local emptyInARow = 0
while emptyInARow < SHARDS do
	local queue = nextToRead()
	local jobs, id = queue:ReadAsync(1, false, 0)
	if jobs and #jobs > 0 then
		print("did", jobs[1])
		queue:RemoveAsync(id) -- on the queue that it came from
		emptyInARow = 0
	else
		emptyInARow += 1
	end
end
