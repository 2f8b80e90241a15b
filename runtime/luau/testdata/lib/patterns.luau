gives("6 7 42", ("User_42"):find("(%d+)$"))
gives("2 2", ("a.b"):find(".", 1, true))
gives("4 3", ("abc"):find("", 4))
gives("nil", ("abc"):find("", 5))
gives("2 2", ("a)"):find(")"))
gives("key 5 value", ("key=value"):match("^(%w+)=()(.*)"))
gives("(a(b))", ("x(a(b))y)"):match("%b()"))
gives("' it", ("say 'it' \""):match("(['\"])(.-)%1"))
gives("]- ^", ("a]-"):match("[]-]+"), ("a^"):match("[b^]"))
gives("b nil", ("ab"):match("^b", 2), ("ab"):match("^b"))

gives("-a-b- 3", ("ab"):gsub("", "-"))
gives("xx 2", ("ab"):gsub("%a*", "x"))
gives("b=a 100% 1", ("a=b"):gsub("(%a)=(%a)", "%2=%1 100%%"))
gives("1a2b3 3", ("ab"):gsub("()", "%1"))
gives("xaa 1", ("aaa"):gsub("^a", "x"))
gives("xxa 2", ("aaa"):gsub("a", "x", 2))
gives("1 b c 3", ("a b c"):gsub("%a", { a = 1, b = false }))
gives("The Fox 2", ("the fox"):gsub("%f[%a]%a", string.upper))

local function all(subject, pattern)
	local found = {}
	for match in subject:gmatch(pattern) do
		table.insert(found, match)
	end
	return table.concat(found, "|")
end
gives("a|||b|", all("a,,b", "[^,]*"))
gives("^a", all("a^a", "^a"))

-- A fault in a pattern is raised only when matching reaches it.
gives("nil", ("b"):match("a["))
fails("malformed pattern (missing ']')", string.match, "a", "a[")
fails("malformed pattern (ends with '%')", string.match, "a", "%")
fails("missing '[' after '%f' in pattern", string.match, "a", "%f")
fails("unfinished capture", string.match, "a", "(a")
fails("invalid pattern capture", string.match, "a", "a)")
fails("invalid capture index %1", string.match, "a", "(a%1)")
fails("too many captures", string.match, "a", string.rep("()", 33))
fails("pattern too complex", string.match, string.rep("a", 300), string.rep("a?", 200))
fails("invalid capture index", string.gsub, "a", "a", "%2")
fails("invalid use of '%' in replacement string", string.gsub, "a", "a", "%x")
fails("invalid replacement value (a table)", string.gsub, "a", "a", { a = {} })

-- More patterns than the cache holds, while an outer match is in progress.
gives("200200 2", ("ab"):gsub("(%a)", function()
	local count = 0
	for i = 1, 200 do
		count += #(`<{i}>`):match(`<{i}(.)`)
	end
	return count
end))
