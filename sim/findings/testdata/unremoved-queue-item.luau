-- test: for=10m
local MemoryStoreService = game:GetService("MemoryStoreService")
local queue = MemoryStoreService:GetQueue("Jobs", 10)
for job = 1, 3 do
	pcall(queue.AddAsync, queue, job, 3600)
end

pcall(function()
	queue:ReadAsync(1) -- want: unremoved-queue-item showed again
	task.wait(100)
	local _, id = queue:ReadAsync(1) -- want: unremoved-queue-item too late
	task.wait(11)
	queue:RemoveAsync(id)
	queue:ReadAsync(1) -- want: unremoved-queue-item finished
end)
