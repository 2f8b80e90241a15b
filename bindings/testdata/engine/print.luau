local cyclic = { name = "loop" }
cyclic.self = cyclic
local shared = { 1 }
print()
print(nil, true, 1.5, "text", {})
print({ "a", 2, [10] = false, zeta = shared, alpha = shared })
print(cyclic)
print(setmetatable({}, { __tostring = function()
	return "custom"
end }))
print({ game, Enum.SortDirection.Ascending, DateTime.fromUnixTimestamp(1) })
warn("to standard error", 1)
