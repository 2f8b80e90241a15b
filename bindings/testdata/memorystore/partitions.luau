-- sandstore: latency=0 other_users=10000
local service = game:GetService("MemoryStoreService")

-- Returns how often request succeeds within a fresh minute, and the status that stops it.
local function allowed(request): string
	task.wait(120)
	local count = 0
	while true do
		local ok, message = pcall(request, count)
		if not ok then
			return `{count} {message:match("^%a+")}`
		end
		count += 1
	end
end

local map, board = service:GetHashMap("Map"), service:GetSortedMap("Board")
assert(allowed(function()
	map:SetAsync("hot", 1, 60)
end) == "5000 PartitionRequestsOverLimit")
assert(allowed(function()
	map:GetAsync("hot")
end) == "15000 PartitionRequestsOverLimit")

-- A sorted map lives on one partition. A hash map spreads out, until it meets the structure's limit.
for i = 1, 200 do
	board:SetAsync(i, i, 3600)
	map:SetAsync(i, i, 3600)
end
assert(allowed(function()
	board:GetRangeAsync(Enum.SortDirection.Ascending, 200)
end) == "150 PartitionRequestsOverLimit")
assert(allowed(function()
	map:ListItemsAsync(200)
end):match("^48%d DataStructureRequestsOverLimit"))

print("done")
