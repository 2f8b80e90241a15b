local function raises(expected: string, f, ...)
	local ok, message = pcall(f, ...)
	assert(not ok and message == expected, `expected "{expected}", got "{message}"`)
end

local map = game:GetService("MemoryStoreService"):GetSortedMap("Board")
map:SetAsync("none", 1, 600)
map:SetAsync("text", 2, 600, "1")
map:SetAsync("high", 3, 600, 10)
map:SetAsync("tie", 4, 600, 2.5)
map:SetAsync("low", 5, 600, 2.5)
local value, sortKey = map:GetAsync("low")
assert(value == 5 and sortKey == 2.5 and map:GetSizeAsync() == 5)

local function range(...): string
	local keys = {}
	for _, item in map:GetRangeAsync(...) do
		table.insert(keys, `{item.key}:{item.value}:{item.sortKey}`)
	end
	return table.concat(keys, " ")
end
local up, down = Enum.SortDirection.Ascending, Enum.SortDirection.Descending
assert(range(up, 200) == "low:5:2.5 tie:4:2.5 high:3:10 text:2:1 none:1:nil")
assert(range(down, 2) == "none:1:nil text:2:1")
assert(range(up, 9, { key = "low", sortKey = 2.5 }, { sortKey = "1" }) == "tie:4:2.5 high:3:10")

value, sortKey = map:UpdateAsync("low", function(old, oldSortKey)
	return old + 1, oldSortKey * 10
end, 600)
assert(value == 6 and sortKey == 25 and range(up, 1, { sortKey = 10 }) == "low:6:25")
map:RemoveAsync("low")
assert(map:GetSizeAsync() == 4)

local badSortKey = "InvalidRequest: Unable to convert sortKey to a valid number or string."
for _, bad in { true, {}, 0 / 0, string.rep("s", 129) } do
	raises(badSortKey, map.SetAsync, map, "a", 1, 1, bad)
	raises(badSortKey, map.UpdateAsync, map, "a", function()
		return 1, bad
	end, 1)
end
raises("InvalidRequest: The field 'count' must be between 1 and 200.", map.GetRangeAsync, map, up, 201)

print("done")
