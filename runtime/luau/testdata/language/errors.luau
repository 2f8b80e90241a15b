local function lineOf(f)
	local _, message = pcall(f)
	return tonumber(message:match(":(%d+):")) - debug.info(f, "l")
end
local data
gives("3", lineOf(function()
	return ({ a = data })
		.a
		.b
end))
gives("1", lineOf(function()
	error(
		"the call's first line"
	)
end))

local token = {}
gives("true", select(2, pcall(error, token)) == token)
gives("false nil", pcall(error))
gives("true 1 nil 3", pcall(function(...)
	return ...
end, 1, nil, 3))
gives("true true false x", pcall(pcall, pcall, error, "x", 0))
gives("false attempt to call a nil value", pcall(nil))
gives("false <x>", xpcall(error, function(message)
	return `<{message}>`
end, "x", 0))
gives("false error in error handling", xpcall(error, error, "x"))

-- A handler runs while the failed call is still on the stack.
local function failing()
	error("x")
end
gives("false failing", xpcall(failing, function()
	return debug.info(3, "n")
end))

-- An error crosses Go's frames, and a pcall between them stops it.
local list = { 3, 1, 2 }
fails("from a comparator", table.sort, list, function()
	error("from a comparator")
end)
table.sort(list, function(a, b)
	return not pcall(error) and a < b
end)
gives("1 2 3", table.unpack(list))

local function forever(n)
	return forever(n + 1) + 1
end
fails("stack overflow", forever, 1)
gives("false handled", xpcall(forever, function()
	return "handled"
end, 1))
local mirror = setmetatable({}, {
	__index = function(self, key)
		return self[key]
	end,
})
fails("C stack overflow", function()
	return mirror.x
end)
local function depth(n)
	return if n == 0 then 0 else 1 + depth(n - 1)
end
gives("19000", depth(19000))
