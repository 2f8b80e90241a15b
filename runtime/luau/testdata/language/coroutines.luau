local co = coroutine.create(function(a, b)
	local c = coroutine.yield(a + b)
	local ok, message = pcall(function()
		error(coroutine.yield(c * 2), 0)
	end)
	return ok, message, xpcall(coroutine.yield, print, "inside")
end)
gives("true 3", coroutine.resume(co, 1, 2))
gives("true 10", coroutine.resume(co, 5))
gives("true inside", coroutine.resume(co, "late failure"))
gives("true false late failure true 8 9", coroutine.resume(co, 8, 9))
gives("dead false cannot resume dead coroutine", coroutine.status(co), coroutine.resume(co))

local outer
outer = coroutine.create(function()
	return coroutine.status(outer), coroutine.wrap(function()
		return coroutine.status(outer), coroutine.resume(outer)
	end)()
end)
gives("true running normal false cannot resume normal coroutine", coroutine.resume(outer))

-- A metamethod or a comparator cannot yield, and the thread can again once it has left them.
local slow = setmetatable({}, { __index = coroutine.yield })
local worker = coroutine.wrap(function()
	fails("attempt to yield across metamethod/C-call boundary", function()
		return slow.x
	end)
	coroutine.yield("still yields")
end)
gives("still yields", worker())

-- Variables that a suspended thread shares stay shared.
local peek
local owner = coroutine.create(function()
	local secret = 1
	peek = function()
		return secret
	end
	coroutine.yield()
	secret = 2
	coroutine.yield()
end)
coroutine.resume(owner)
coroutine.resume(owner)
gives("true dead 2", coroutine.close(owner), coroutine.status(owner), peek())

local broken = coroutine.create(error)
coroutine.resume(broken, "why", 0)
gives("false why", coroutine.close(broken))

local function nest()
	coroutine.wrap(nest)()
end
assert(select(2, pcall(nest)):find("C stack overflow"))

local threads = table.create(50000)
for i = 1, 50000 do
	threads[i] = coroutine.wrap(function()
		coroutine.yield()
		return i
	end)
	threads[i]()
end
gives("50000", threads[50000]())
