local function three()
	return 1, 2, 3
end

local a, b, c, d = three()
gives("1 2 3 nil", a, b, c, d)
a, b, c = c, a, b
gives("3 1 2", a, b, c)
a, b, c = (three())
gives("1 nil nil", a, b, c)
a, b, c = 0, three()
gives("0 1 2", a, b, c)

-- Objects and keys are evaluated before anything is assigned.
local list, i = {}, 1
i, list[i] = i + 1, "first"
list[i], i = "second", i + 1
gives("first second 3", list[1], list[2], i)

-- A local keeps its value until the expression that replaces it is done.
local x = 1
x = { x, x }
gives("1 1", x[1], x[2])
x = nil or x[1] and x
gives("2", #x)

local reads = 0
local function account()
	reads += 1
	return list
end
list.coins = 10
account().coins += 5
account().coins //= 2
account()["coins"] ..= "!" .. "?"
gives("7!? 3", list.coins, reads)

total = 2
total ^= 3
total %= 5
gives("3", total)

-- A local is read when its operator runs.
local shared = 1
local function bump()
	shared += 10
	return 100
end
gives("111", shared + bump())

local surplus = 0
local only = 1, (function()
	surplus += 1
end)()
gives("1 1", only, surplus)
