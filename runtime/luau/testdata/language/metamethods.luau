local logging = {}
for _, name in { "add", "sub", "mul", "div", "idiv", "mod", "pow", "concat" } do
	logging["__" .. name] = function(a, b)
		return `{name}({type(a)},{type(b)})`
	end
end
function logging.__unm()
	return "unm"
end
function logging.__len()
	return 42
end
function logging.__call(_, ...)
	return "called", ...
end
local o = setmetatable({}, logging)
gives("add(table,number) add(number,table) sub(table,table)", o + 1, 1 + o, o - o)
gives("mul(number,table) div(table,string) idiv(number,table)", 2 * o, o / "x", 1 // o)
gives("mod(table,number) pow(number,table) unm 42", o % 2, 2 ^ o, -o, #o)
gives("a1concat(table,string)", "a" .. 1 .. o .. "b" .. 2)
gives("called 1 2", o(1, 2))

local Money = {}
function Money.__eq(a, b)
	return a[1] == b[1]
end
function Money.__lt(a, b)
	return a[1] < b[1]
end
local one, alsoOne, five = setmetatable({ 1 }, Money), setmetatable({ 1 }, Money), setmetatable({ 5 }, Money)
gives("true false false", one == alsoOne, one == five, one == { 1 })
gives("true false true true", one < five, one > five, one <= alsoOne, five >= one)
fails("attempt to compare table < table", function()
	return one < {}
end)

local Base = { kind = "base", [1] = "item" }
local child = setmetatable({ nil }, { __index = setmetatable({}, { __index = Base }) })
gives("base item nil", child.kind, child[1], child.other)

local writes = {}
local watched = setmetatable({ kept = 1 }, { __newindex = writes })
watched.kept, watched.added, watched[1] = 2, 3, 4
gives("2 nil 3 4", watched.kept, watched.added, writes.added, writes[1])
watched.kept = nil
watched.kept = 5
gives("nil 5", watched.kept, writes.kept)

-- A metamethod added later is seen, even under a key that was there before.
local late = { __index = 0 }
late.__index = nil
local object = setmetatable({}, late)
gives("nil", object.x)
late.__index = function(_, key)
	return key .. "!"
end
gives("x!", object.x)

local cycle = {}
setmetatable(cycle, { __index = cycle })
fails("'__index' chain too long; possible loop", function()
	return cycle.x
end)

local proxy = newproxy(true)
getmetatable(proxy).__namecall = function(_, x)
	return "namecall", x
end
gives("namecall 1", proxy:anything(1))
gives("locked", getmetatable(setmetatable({}, { __metatable = "locked" })))
