local text = "aé€😀"
gives(text, utf8.char(97, 233, 8364, 128512))
gives("97 233 8364 128512", utf8.codepoint(text, 1, -1))
gives("4 4", utf8.len(text), select(2, text:gsub(utf8.charpattern, "")))
gives("4 7 4 11 nil", utf8.offset(text, 3), utf8.offset(text, -1), utf8.offset(text, 0, 6), utf8.offset(text, 5), utf8.offset(text, 6))
fails("initial position is a continuation byte", utf8.offset, text, 1, 3)
fails("invalid argument #1 to 'char' (value out of range)", utf8.char, 0x110000)

local function walk(iterate, ...)
	local steps = {}
	for a, b in iterate(...) do
		table.insert(steps, `{a}:{b}`)
	end
	return unpack(steps)
end
gives("1:97 2:233 4:8364 7:128512", walk(utf8.codes, text))

for _, invalid in { "a\128", "a\192\128", "a\226\130", "a" .. utf8.char(0xD800) } do
	gives("nil 2", utf8.len(invalid))
	fails("invalid UTF-8 code", walk, utf8.codes, invalid)
	fails("invalid UTF-8 code", utf8.codepoint, invalid, 2)
end
gives("1", utf8.len("\u{FFFD}"))

-- Roblox's additions.
gives("1:3 4:11 12:13", walk(utf8.graphemes, "e\u{301}\u{1F1F3}\u{1F1F4}\r\n"))
gives("2:2 3:3", walk(utf8.graphemes, "abcd", 2, 3))
gives("", walk(utf8.graphemes, ""))
assert(utf8.nfcnormalize("e\u{301}") == "\u{E9}" and utf8.nfdnormalize("\u{E9}") == "e\u{301}")
