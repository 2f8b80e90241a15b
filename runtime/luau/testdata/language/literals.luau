gives("255 5 1000000 0.5 1500 0.015", 0xFF, 0b101, 1_000_000, 0.5, 1.5e3, 1.5E-2)
gives("0.1 0.30000000000000004 100000000000000000000 1e+21", 0.1, 0.1 + 0.2, 1e20, 1e21)
gives("0.000001 1e-07 9007199254740992 5e-324", 1e-6, 1e-7, 2 ^ 53, 5e-324)
gives("A A A é ab", "\65", "\x41", "\u{41}", "\u{E9}", "a\z
	b")
gives("a]]b 1", [==[a]]b]==], #[[

]])
gives("16 -16 0.5 100 nil nil nil", tonumber(" 0x10 "), tonumber("-0X10"), tonumber(".5"), tonumber("1e2"), tonumber(""), tonumber("1 2"), tonumber("1_0"))

local name, count = "axe", 2
local shown = setmetatable({}, {
	__tostring = function()
		return "shown"
	end,
})
gives("axe x2 {} nil shown 100% in2", `{name} x{count} \{} {nil} {shown} 100% {`in{count}`}`)
gives("string", type(`{count}`))
