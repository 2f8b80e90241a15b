-- Each operator gives one answer whether its operands are variables or constants.
local function id(...)
	return ...
end
local seven, two, zero = id(7, 2, 0)

gives("9 5 14 3.5 3 1 49", seven + two, seven - two, seven * two, seven / two, seven // two, seven % two, seven ^ two)
gives("9 5 14 3.5 3 1 49", seven + 2, seven - 2, seven * 2, seven / 2, seven // 2, seven % 2, seven ^ 2)
gives("9 5 14 3.5 3 1 49", 7 + two, 7 - two, 7 * two, 7 / two, 7 // two, 7 % two, 7 ^ two)
gives("9 5 14 3.5 3 1 49", 7 + 2, 7 - 2, 7 * 2, 7 / 2, 7 // 2, 7 % 2, 7 ^ 2)
gives("-4 1 -4 -1 1.5", -seven // two, -seven % two, seven // -two, seven % -two, 5.5 % two)
gives("inf -inf nan nan -0", seven / zero, -seven // zero, seven % zero, zero / zero, -zero)
gives("-4 512 0.25", -two ^ 2, two ^ 3 ^ 2, two ^ -2)
gives("12 20 -3 10", "10" + two, "0xA" * two, -id("3"), 1 .. zero)

gives("false false true true false true", seven < two, seven <= 2, 7 > two, seven >= 7, seven == two, 7 ~= two)
local nan = zero / zero
gives("false false false true true", nan < 1, nan >= 1, nan == nan, nan ~= nan, not (nan > 1))
gives("true true true false", zero == -zero, id("a") < "b", "a\0a" < id("a\0b"), id("1") == 1)
gives("true false", string.rep("x", 99) == string.rep("x", 99), string.rep("x", 99) == string.rep("x", 98) .. "y")

local none, no = id(nil, false)
gives("nil false 7 2 false", none and 1, no and 1, none or seven, seven and two, none or no)
gives("b c a", no and "a" or "b", seven and none or "c", seven > two and "a" or "b")
gives("nil 3", if seven > two then none else 1, if no then 1 elseif none then 2 else 3)

fails("attempt to perform arithmetic (add) on nil and number", function()
	return none + 1
end)
fails("attempt to perform arithmetic (sub) on number and nil", function()
	return 1 - none
end)
fails("attempt to perform arithmetic (unm) on boolean", function()
	return -no
end)
fails("attempt to compare nil < number", function()
	return 1 > none
end)
fails("attempt to compare number <= nil", function()
	return none >= 1
end)
fails("attempt to concatenate nil with string", function()
	return "a" .. none .. "b"
end)
fails("attempt to get length of a number value", function()
	return #seven
end)

local v = vector.create(1, 2, 4)
gives("2, 4, 8 2, 4, 8 4, 2, 1 0, 1, 2 -1, -2, -4", v + v, 2 * v, 4 / v, v // 2, -v)
gives("1 2 4 true", v.x, v.Y, v.z, v == vector.create(1, 2, 4))
fails("attempt to perform arithmetic (add) on vector and number", function()
	return v + 1
end)
