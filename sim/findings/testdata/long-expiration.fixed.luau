local MemoryStoreService = game:GetService("MemoryStoreService")
local map, queue = MemoryStoreService:GetSortedMap("Map"), MemoryStoreService:GetQueue("Queue")

pcall(map.SetAsync, map, "Weekly", 1, 8 * 86400)
pcall(queue.AddAsync, queue, 1, 60)
pcall(map.UpdateAsync, map, "Cancelled", function() end)
