-- test: for=10m
local MemoryStoreService = game:GetService("MemoryStoreService")
local queue = MemoryStoreService:GetQueue("Jobs", 10)
for job = 1, 3 do
	pcall(queue.AddAsync, queue, job, 3600)
end

pcall(function()
	local _, id = queue:ReadAsync(2)
	task.wait(9)
	queue:RemoveAsync(id)
	task.wait(585)
	_, id = queue:ReadAsync(1) -- the server closes during this job
	task.wait(9)
	queue:RemoveAsync(id)
end)
