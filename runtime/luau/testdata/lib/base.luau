gives("1 2 nil", assert(1, 2, nil))
fails("assertion failed!", assert, false)
fails("why", assert, nil, "why")
fails("missing argument #1", assert)

local function blame(level)
	error("here", level)
end
gives("false here", pcall(blame, 0))
assert(string.match(select(2, pcall(blame, 1)), "base.luau:7: here$"))
local token = {}
assert(select(2, pcall(error, token)) == token)

gives("3", select("#", nil, nil, nil))
gives("b c", select(2, "a", "b", "c"))
gives("c", select(-1, "a", "b", "c"))
gives("", select(9, "a"))
fails("invalid argument #1 to 'select' (index out of range)", select, -2, "a")

gives("16 1000 nil nil", tonumber(" 0x10 "), tonumber("1e3"), tonumber("1x"), tonumber({}))
gives("255 35 nil nil", tonumber("0xFF", 16), tonumber("z", 36), tonumber("8", 8), tonumber("", 2))
assert(tonumber("-1", 2) == 2 ^ 64 and tonumber(string.rep("f", 30), 16) == 2 ^ 64)
fails("invalid argument #2 to 'tonumber' (base out of range)", tonumber, "1", 37)

gives("nil number vector buffer userdata", type(nil), type(1), typeof(vector.one), type(buffer.create(0)), typeof(newproxy()))
gives("true 2 3 nil", rawequal("a", "a"), rawlen({ 1, 2 }), rawlen("abc"), rawget(setmetatable({}, { __index = { 1 } }), 1))
fails("table index is nil", rawset, {}, nil, 1)

local locked = setmetatable({}, { __metatable = "mine" })
gives("mine nil", getmetatable(locked), getmetatable({}))
fails("cannot change a protected metatable", setmetatable, locked, nil)
fails("attempt to modify a readonly table", setmetatable, string, {})
fails("missing argument #2 to 'setmetatable' (nil or table expected)", setmetatable, {})
assert(getmetatable("").__index == string and table.isfrozen(getmetatable("")))

local proxy = newproxy(true)
getmetatable(proxy).__tostring = function()
	return "shown"
end
gives("shown", tostring(proxy))

gives("3", loadstring("return 1 + ...")(2))
for name, shown in { ["=bare"] = "bare", ["@file.luau"] = "file.luau", ["a\nb"] = '[string "a..."]' } do
	gives(`false {shown}:1: x`, pcall(loadstring("error('x')", name)))
end
gives("nil chunk:1: Incomplete statement: expected assignment or a function call", loadstring("x x", "=chunk"))
gives("7", setfenv(loadstring("return x"), { x = 7 })())
fails("'setfenv' cannot change environment of given object", setfenv, type, {})
fails("invalid argument #1 to 'getfenv' (invalid level)", getfenv, 99)
gives("Luau number", _VERSION, type(collectgarbage("count") + gcinfo()))
