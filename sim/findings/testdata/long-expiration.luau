local MemoryStoreService = game:GetService("MemoryStoreService")
local map, queue = MemoryStoreService:GetSortedMap("Map"), MemoryStoreService:GetQueue("Queue")

pcall(map.SetAsync, map, "Omitted", 1) -- want: long-expiration for 45 days
pcall(queue.AddAsync, queue, 1, 30 * 86400) -- want: long-expiration for 30 days
