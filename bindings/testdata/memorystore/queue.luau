local service = game:GetService("MemoryStoreService")
local queue = service:GetQueue("Jobs")
queue:AddAsync("first", 600)
queue:AddAsync("second", 600)
queue:AddAsync("urgent", 600, 1)
queue:AddAsync("expired", 0, 9)

local items, id = queue:ReadAsync(2)
assert(table.concat(items, " ") == "urgent first" and queue:GetSizeAsync() == 3 and queue:GetSizeAsync(true) == 1)
assert(#queue:ReadAsync(2, true, 0) == 0)

-- After the invisibility timeout the items show again, and the old read removes nothing.
task.wait(30)
queue:RemoveAsync(id)
assert(queue:GetSizeAsync(true) == 3)
service:GetQueue("Jobs", 5):ReadAsync(3)
task.wait(5)
items, id = queue:ReadAsync(100, false, 0)
queue:RemoveAsync(id)
assert(#items == 3 and queue:GetSizeAsync() == 0)

local function timed(...): (number, { any }, string?)
	local before = os.clock()
	local read, readId = queue:ReadAsync(...)
	return math.round(os.clock() - before), read, readId
end
local seconds
seconds, items, id = timed(1, false, 5)
assert(seconds == 5 and #items == 0 and id == nil)

-- A read tries every two seconds, for ever by default.
task.delay(100.5, queue.AddAsync, queue, "late", 600)
seconds, items, id = timed(1)
assert(seconds == 102 and items[1] == "late")
queue:RemoveAsync(id)

-- A reader that is cancelled stops polling, so it takes nothing.
local sleeping = task.spawn(queue.ReadAsync, queue, 1)
task.wait(1)
task.cancel(sleeping)
task.cancel(task.spawn(queue.ReadAsync, queue, 1))
task.wait(1)
queue:AddAsync("kept", 600)
task.wait(5)
assert(queue:GetSizeAsync(true) == 1 and not pcall(queue.ReadAsync, queue, 101))

print("done")
