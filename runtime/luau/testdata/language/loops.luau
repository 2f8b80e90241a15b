local function collect(from, to, step)
	local seen = {}
	for i = from, to, step do
		table.insert(seen, i)
	end
	return table.concat(seen, ",")
end
gives("1,2,3 3,1 0,0.5,1  1,2", collect(1, 3, 1), collect(3, 0, -2), collect(0, 1, 0.5), collect(2, 1, 1), collect("1", "2", "1"))
gives("", collect(1, 0 / 0, 1))
fails("invalid 'for' limit (number expected, got nil)", collect, 1, nil, 1)

local turns = 0
for i = 1, 3 do
	i *= 10
	turns += 1
end
gives("3", turns)

local odd = ""
for i = 1, 9 do
	if i % 2 == 0 then
		continue
	elseif i > 6 then
		break
	end
	odd ..= i
end
gives("135", odd)

local n = 0
repeat
	local done = n >= 3
	n += 1
	if n < 2 then
		continue
	end
until done
gives("4", n)

local function walk(...)
	local seen = ""
	for key, value, extra in ... do
		seen ..= `{key}={value}{extra or ""};`
	end
	return seen
end
local holes = { "a", nil, "c", x = 1 }
gives("1=a;3=c;x=1; 1=a;3=c;x=1; 1=a;", walk(holes), walk(pairs(holes)), walk(ipairs(holes)))
gives("3=c;x=1;", walk(next, holes, 1))
gives("1=z;", walk(setmetatable({}, {
	__iter = function()
		return ipairs({ "z" })
	end,
})))
gives("1=call!;", walk(setmetatable({}, {
	__call = function(_, _, last)
		return if last then nil else 1, "call", "!"
	end,
})))
fails("attempt to iterate over a number value", walk, 5)

-- Entries may be removed on the way.
local stock = {}
for i = 1, 100 do
	stock["item" .. i] = i
end
local sum = 0
for key, value in stock do
	stock[key] = nil
	sum += value
end
gives("5050 nil", sum, next(stock))

local pull = coroutine.wrap(function()
	for value in coroutine.yield do
		sum = value
	end
	return "done"
end)
pull()
pull(7)
gives("done 7", pull(), sum)
