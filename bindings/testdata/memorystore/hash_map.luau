-- sandstore: for=50d
local function raises(expected: string, f, ...)
	local ok, message = pcall(f, ...)
	assert(not ok and message == expected, `expected "{expected}", got "{message}"`)
end

local map = game:GetService("MemoryStoreService"):GetHashMap("Items")
assert(map:SetAsync("a", { n = 1 }, 10) == false and map:SetAsync("a", { n = 2 }, 10) == true)
assert(map:GetAsync("a").n == 2 and select("#", map:GetAsync("a")) == 1)
task.wait(10)
assert(map:GetAsync("a") == nil)
map:SetAsync("a", 1, 0)
assert(map:GetAsync("a") == nil, "an expiration of 0 releases at once")

local function add(n)
	return (n or 0) + 1
end
for _ = 1, 8 do
	task.spawn(map.UpdateAsync, map, "count", add, 60)
end
task.wait(5)
assert(map:UpdateAsync("count", add, 60) == 9 and map:UpdateAsync("count", function() end, 60) == nil and map:GetAsync("count") == 9)
map:RemoveAsync("count")

for i = 1, 7 do
	map:SetAsync(i, i, 60)
end
local pages, sum = map:ListItemsAsync(2), 0
while true do
	for _, item in pages:GetCurrentPage() do
		assert(item.key == tostring(item.value))
		sum += item.value
	end
	if pages.IsFinished then
		break
	end
	pages:AdvanceToNextPageAsync()
end
assert(sum == 28)

local expiration = "InvalidExpirationTime: The field 'expiration' time must be between 0 and 3,888,000."
raises(expiration, map.SetAsync, map, "a", 1, 3888001)
raises(expiration, map.SetAsync, map, "a", 1, math.huge)
raises(expiration, map.UpdateAsync, map, "a", add, -1)
raises("InvalidParameter: The provided key is not valid.", map.GetAsync, map, string.rep("k", 129))
raises("ItemValueSizeTooLarge: The item value size is too large.", map.SetAsync, map, "a", string.rep("x", 32767), 1)
raises("InvalidRequest: Unable to convert value to json.", map.SetAsync, map, "a", { print }, 1)
raises("InvalidRequest: The field 'count' must be between 1 and 200.", map.ListItemsAsync, map, 201)
for _, transform in { error, task.wait } do
	raises("TransformCallbackFailed: Failed to invoke transformation callback function.", map.UpdateAsync, map, "a", transform, 1)
end

-- An expiration that is left out is 45 days.
map:SetAsync("long", true)
task.wait(45 * 86400 - 10)
assert(map:GetAsync("long"))
task.wait(10)
assert(not map:GetAsync("long"))

print("done")
