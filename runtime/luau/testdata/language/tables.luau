local function keys(t)
	local list = {}
	for key in t do
		table.insert(list, tostring(key))
	end
	return table.concat(list, ",")
end

-- With holes, # picks the border that Roblox does, since that decides what gets saved.
gives("3 3 2 4", #{ 1, nil, 3 }, #{ 1, nil, 3, nil }, #{ nil, 2, nil, nil }, #{ nil, nil, nil, 4 })
gives("4 0", #{ [1] = 1, [2] = 2, [4] = 4 }, #{ [45678901] = true })
local slots = {}
slots[1], slots[2], slots[4] = "a", "b", "d"
gives("4", #slots)
slots[3] = "c"
gives("4", #slots)
slots[2] = nil
gives("4", #slots)

local backwards = {}
for i = 100, 1, -1 do
	backwards[i] = i
end
gives("100 1", #backwards, (next(backwards)))

-- So does the order of iteration.
gives("Inventory,Settings,Gems,Level,Coins", keys({ Coins = 1, Gems = 2, Level = 3, Inventory = 4, Settings = 5 }))
gives("250,true,1001,-7,0.5", keys({ [1001] = 1, [250] = 2, [0.5] = 3, [true] = 4, [-7] = 5 }))
gives("d,a,c,b", keys({ [string.rep("a", 33)] = 1, [string.rep("b", 70)] = 2, c = 3, d = 4 }):gsub("(%a)%a+", "%1") .. "")

local mixed = { [0] = "zero", [1.0] = "one", ["1"] = "text", [vector.one] = "vector", [keys] = "function" }
gives("zero one text vector function", mixed[-0], mixed[1], mixed["1"], mixed[vector.create(1, 1, 1)], mixed[keys])
gives("nil nil", mixed[nil], mixed[0 / 0])
fails("table index is nil", function()
	mixed[nil] = 1
end)
fails("table index is NaN", function()
	mixed[0 / 0] = 1
end)

-- A key built at run time is the same key as a constant.
local built = { [("Co"):rep(1) .. "ins"] = 1 }
built.Coins += 1
gives("2 Coins", built[("Co"):rep(1) .. "ins"], keys(built))

local function tell(value)
	return value
end
local repeated = { a = tell(1), a = 2, b = 3, b = tell(nil), c = nil }
gives("2 a", repeated.a, keys(repeated))
gives("item", ({ [1] = "key", "item" })[1])

local frozen = table.freeze({ 1, x = 1 })
for _, key in { 1, 2, "x", "y" } do
	fails("attempt to modify a readonly table", function()
		frozen[key] = 2
	end)
end
fails("attempt to modify a readonly table", function()
	frozen.x = 2
end)
fails("attempt to index nil with 'Coins'", function()
	return frozen.missing.Coins
end)
fails("attempt to index number with number", function()
	frozen.x[1] = 0
end)
