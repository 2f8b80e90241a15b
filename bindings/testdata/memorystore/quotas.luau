-- sandstore: latency=0 players=0
local service = game:GetService("MemoryStoreService")
local map = service:GetSortedMap("Board")
local function status(f, ...): string
	local ok, message = pcall(f, ...)
	return if ok then "Success" else message:match("^%a+")
end

-- Memory is 64 KB without users. At the quota, only what grows is refused, until items expire.
local large = string.rep("x", 30_000)
map:SetAsync("a", large, 100)
map:SetAsync("b", large, 100)
assert(status(map.SetAsync, map, "c", large, 100) == "TotalMemoryOverLimit")
assert(status(map.SetAsync, map, "a", large, 100) == "Success")
task.wait(101)
assert(status(map.SetAsync, map, "c", large, 1) == "Success")

-- There are 1,000 request units a minute, and a range costs one for each item.
for i = 1, 100 do
	map:SetAsync(i, i, 600)
end
task.wait(120)
for _ = 1, 10 do
	assert(#map:GetRangeAsync(Enum.SortDirection.Ascending, 200) == 100)
end
assert(status(map.GetAsync, map, "1") == "TotalRequestsOverLimit")
task.wait(61)
assert(map:GetAsync("1") == 1)

print("done")
