-- Globals for the language tests.
local checks = {}

local function render(...)
	local values = table.pack(...)
	for i = 1, values.n do
		values[i] = tostring(values[i])
	end
	return table.concat(values, " ")
end

-- gives("1 nil x", f()) compares any number of values by their text.
function checks.gives(expected, ...)
	local actual = render(...)
	if actual ~= expected then
		error(`expected <{expected}>, got <{actual}>`, 2)
	end
end

-- fails(message, f) requires f to raise the message, with or without a position before it.
function checks.fails(expected, f, ...)
	local ok, message = pcall(f, ...)
	if ok or string.gsub(tostring(message), "^.-:%d+: ", "") ~= expected then
		error(`expected the error <{expected}>, got <{render(ok, message)}>`, 2)
	end
end

return checks
