local sim = require("@sandstore")

local function update(server, key)
	return server:eval([[
		local store = game:GetService("DataStoreService"):GetDataStore("S")
		local ok, result = pcall(store.UpdateAsync, store, ..., function(n) return (n or 0) + 1 end)
		return ok, result
	]], key or "k")
end

local INTERNAL = "502: API Services rejected request with error. Error code: 0 Reason: An internal server error occurred."

sim.test("fail counts calls, and changes nothing", function()
	local a = sim.start()
	local fault = sim.fault({ op = "UpdateAsync", kind = "fail", after = 1, times = 2 })
	sim.equal({ { update(a) }, { update(a) }, { update(a) }, { update(a) } }, { { true, 1 }, { false, INTERNAL }, { false, INTERNAL }, { true, 2 } })
	sim.equal(fault:hits(), 2)
	sim.fault({ times = 0 })
	assert(update(a))
end)

sim.test("commit-then-fail lands", function()
	local a = sim.start()
	sim.fault({ op = "UpdateAsync", kind = "commit-then-fail", times = 1 })
	sim.equal({ update(a) }, { false, INTERNAL })
	sim.equal(sim.peek("S", "k"), 1)
	sim.equal({ update(a) }, { true, 2 })
end)

sim.test("a fault is aimed", function()
	local a, b = sim.start(), sim.start()
	sim.fault({ store = "Other" })
	local fault = sim.fault({ store = "S", key = "User_*", server = b })
	sim.equal({ (update(a, "User_1")), (update(b, "k")), (update(b, "User_1")) }, { true, true, false })
	fault:remove()
	assert(update(b, "User_1"))
end)

sim.test("a rate hits its share", function()
	local a = sim.start()
	local fault = sim.fault({ rate = 0.5 })
	for _ = 1, 100 do
		update(a)
	end
	assert(fault:hits() > 25 and fault:hits() < 75)
	sim.equal(sim.peek("S", "k"), 100 - fault:hits())
end)

sim.test("slow and hang", function()
	local a = sim.start()
	sim.fault({ kind = "slow", delay = 20, times = 1 })
	assert(update(a) and os.clock() > 20 and os.clock() < 21)
	sim.fault({ kind = "hang", delay = 30, times = 1 })
	assert(not update(a) and os.clock() > 50)
	sim.fault({ kind = "hang", times = 1 })
	local thread = task.spawn(update, a)
	task.wait(86400)
	sim.equal({ coroutine.status(thread), sim.peek("S", "k") }, { "suspended", 1 })
end)

sim.test("an outage ends", function()
	local a = sim.start()
	sim.outage(30, { service = "MemoryStoreService" })
	assert(update(a))
	sim.outage(30)
	assert(not update(a))
	task.wait(30)
	assert(update(a))
end)

sim.test("a fault can name its status", function()
	local a = sim.start()
	for status, text in {
		InternalError = "Internal Error.",
		RequestThrottled = "Recent MemoryStores requests hit one or more limits.",
		UnpublishedPlace = "You must publish this place to use MemoryStoreService.",
		InvalidClientAccess = "MemoryStoreService must be called from server.",
	} do
		sim.fault({ status = status, times = 1 })
		assert(update(a), "a data store met a memory store's error")
		sim.equal({ a:eval([[local map = game:GetService("MemoryStoreService"):GetHashMap("M") return pcall(map.GetAsync, map, "k")]]) }, { false, `{status}: {text}` })
	end
end)

sim.test("messages get lost, and come late", function()
	local a, b, c = sim.start(), sim.start(), sim.start()
	for _, server in sim.servers() do
		server:eval([[game:GetService("MessagingService"):SubscribeAsync("news", function(message) print(message.Data) end)]])
	end
	sim.fault({ kind = "lose-message", server = b, times = 1 })
	sim.fault({ kind = "delay-message", server = c, delay = 30, times = 1 })
	a:eval([[game:GetService("MessagingService"):PublishAsync("news", "first")]])
	task.wait(2)
	sim.publish("news", "second")
	task.wait(30)
	sim.equal({ a:output(), b:output(), c:output() }, { { "first", "second" }, { "second" }, { "second", "first" } })
	sim.fault({ op = "PublishAsync", times = 1 })
	sim.equal({ pcall(a.eval, a, [[game:GetService("MessagingService"):PublishAsync("news", 1)]]) }, { false, "MessagingService: Service disconnected." })
end)
