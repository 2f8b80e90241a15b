local list = { "a", "c" }
table.insert(list, "d")
table.insert(list, 2, "b")
gives("abcd b,c", table.concat(list), table.concat(list, ",", 2, 3))
gives("a d b c", table.remove(list, 1), table.remove(list), unpack(list))
gives("", table.remove(list, 5))
fails("wrong number of arguments to 'insert'", table.insert, list)
gives("1 2.5 x", table.concat({ 1, 2.5, "x" }, " "))
fails("invalid value (boolean) at index 2 in table for 'concat'", table.concat, { "a", true })

gives("1 1 2 3", unpack(table.move({ 1, 2, 3 }, 1, 3, 2)))
gives("2 3 3", unpack(table.move({ 1, 2, 3 }, 2, 3, 1)))
local far = table.move({ [5] = "moved" }, 1, 1e6, 1001, { [2000] = "erased" })
gives("moved nil", far[1005], far[2000])
fails("invalid argument #4 to 'move' (destination wrap around)", table.move, {}, 1, 10, 2 ^ 31 - 5)

-- The size of the array decides # for a table with holes.
local packed, sized = table.pack(1, nil, 3), table.create(4)
sized[4] = true
gives("3 3 4 4", packed.n, #packed, #sized, #table.clone(sized))
table.clear(sized)
gives("0 nil", #sized, next(sized))
gives("x x nil", unpack(table.create(2, "x"), 1, 3))
fails("too many results to unpack", unpack, {}, 1, 8001)
fails("table overflow", table.create, 2 ^ 27)

gives("2 3 nil nil", table.find({ 1, 2, 2 }, 2), table.find({ 1, 2, 2 }, 2, 3), table.find({ 1, nil, 3 }, 3), table.find({ 1 }, "1"))
gives("7.5 2", table.maxn({ 1, [7.5] = 1 }), table.getn({ 1, 2 }))
gives("k 1", table.foreach({ k = 1 }, tostring), table.foreachi({ "v" }, tostring))

local frozen = table.freeze({ 2, 1 })
gives("true false", table.isfrozen(frozen), table.isfrozen(table.clone(frozen)))
for _, change in { table.clear, table.remove, table.sort } do
	fails("attempt to modify a readonly table", change, frozen)
end
fails("attempt to modify a readonly table", table.insert, frozen, 1)
fails("attempt to modify a readonly table", table.move, { 1 }, 1, 1, 1, frozen)
fails("invalid argument #1 to 'freeze' (table is already frozen)", table.freeze, frozen)
fails("invalid argument #1 to 'clone' (table has a protected metatable)", table.clone, setmetatable({}, { __metatable = 1 }))

local function upTo(count)
	local numbers = {}
	for i = 1, count do
		numbers[i] = i
	end
	return numbers
end

-- Ties land where the reference leaves them.
local tied = upTo(20)
table.sort(tied, function(a, b)
	return a % 3 < b % 3
end)
gives("15 9 6 12 18 3 13 1 16 19 10 4 7 17 2 11 8 14 5 20", unpack(tied))

-- This comparator settles each value as late as it can, which drives the sort to its heap.
local items, values, settled, candidate, comparisons = upTo(500), {}, 0, nil, 0
table.sort(items, function(a, b)
	comparisons += 1
	if not values[a] and not values[b] then
		settled += 1
		values[if a == candidate then a else b] = settled
	end
	candidate = if not values[a] then a elseif not values[b] then b else candidate
	return (values[a] or math.huge) < (values[b] or math.huge)
end)
gives("15371", comparisons)
for i = 2, #items do
	assert(values[items[i - 1]] < (values[items[i]] or math.huge))
end

fails("invalid order function for sorting", table.sort, upTo(9), function()
	return true
end)
fails("attempt to compare string < number", table.sort, { 1, "a" })
local growing = upTo(4)
fails("table modified during sorting", table.sort, growing, function()
	table.insert(growing, 0)
end)
