local function count(...)
	return select("#", ...)
end
local function rest(_, ...)
	return ...
end
gives("0 2 1 3", count(), count(nil, nil), count((rest(1))), count(rest(1, 2), rest(1, 2, 3)))
gives("2 nil 4", rest(1, 2, nil, 4))
gives("999", #{ rest(table.unpack(table.create(1000, 0))) })

local function pad(a, b, c, ...)
	local d, e = ...
	return a, b, c, d, e
end
gives("1 nil nil nil nil", pad(1))
gives("1 2 3 4 nil", pad(1, 2, 3, 4))

-- Each turn of a loop has its own variables.
local counters = {}
for i = 1, 2 do
	local value = i * 10
	counters[i] = function()
		value += 1
		i += 1
		return value, i
	end
end
counters[1]()
gives("12 3", counters[1]())
gives("21 3", counters[2]())

local function nested(seed)
	return function()
		return function()
			seed *= 2
		end, function()
			return seed
		end
	end
end
local double, read = nested(3)()
double()
gives("6", read())

local function replaced()
	return replaced
end
local original = replaced
replaced = "new"
gives("new", original())

-- A closure that depends on nothing that changes is made once.
local function constant()
	return function() end
end
local function capturing(x)
	return function()
		return x
	end
end
gives("true false", constant() == constant(), capturing(1) == capturing(1))

-- A method is found after its arguments are ready, whatever their number.
local lazy = setmetatable({}, {
	__index = function()
		return count
	end,
})
gives("301", lazy:anything(table.unpack(table.create(300, 0))))
local long = {}
function long:aMethodNameThatIsLongerThanAnyStringThatCarriesItsOwnHash(x)
	return self == long, x
end
gives("true 1", long:aMethodNameThatIsLongerThanAnyStringThatCarriesItsOwnHash(1))
fails("attempt to call missing method 'Save' of table", function()
	long:Save()
end)
fails("attempt to call a nil value", function()
	long.Save()
end)
