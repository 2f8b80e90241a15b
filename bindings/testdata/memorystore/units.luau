-- sandstore: latency=0 players=2
local service = game:GetService("MemoryStoreService")
local map, queue = service:GetHashMap("Map"), service:GetQueue("Queue")

-- Returns the request units that action costs, out of 1000 + 120 for each user.
local function cost(action): number
	task.wait(120)
	action()
	local left = 0
	while pcall(map.GetAsync, map, "probe") do
		left += 1
	end
	task.wait(120)
	return 1240 - left
end

assert(cost(function()
	map:SetAsync("a", 1, 3600)
end) == 1)
assert(cost(function()
	map:UpdateAsync("a", function(n)
		return n + 1
	end, 3600)
end) == 2)
assert(cost(function()
	assert(#map:ListItemsAsync(10):GetCurrentPage() == 1)
end) == 8 + 1, "every partition, and the item")
assert(cost(function()
	service:GetSortedMap("Empty"):GetRangeAsync(Enum.SortDirection.Ascending, 10)
end) == 1)
assert(cost(function()
	queue:ReadAsync(1, false, 10)
end) == 1 + 5, "one more for every two seconds of waiting")
for i = 1, 5 do
	queue:AddAsync(i, 3600)
end
assert(cost(function()
	queue:ReadAsync(100)
end) == 5)

print("done")
