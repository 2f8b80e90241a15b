local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

local function save(server, key, value)
	server:eval("task.spawn(_G.save, ...)", key, value)
end

sim.test("a newer save overtakes a failed one", function()
	local server = start()
	local fault = sim.fault({ kind = "fail" })
	save(server, "User_7", 3)
	task.wait(sim.random:NextNumber(2, 4))
	fault:remove()
	save(server, "User_7", 4)
	task.wait(120)
	local stage = sim.peek("Checkpoints", "User_7")
	kit.expect(stage == 4, "stale-retry", `Stage 3 was saved and then stage 4, but the store ends with {kit.show(stage)}. An old retry must never land after a newer save.`)
end)

sim.test("saves in quick succession", function()
	local server = start()
	for stage = 1, 3 do
		save(server, "User_7", stage)
		task.wait(0.05)
	end
	task.wait(60)
	local stage = sim.peek("Checkpoints", "User_7")
	kit.expect(stage == 3, "newest-unsaved", `Stages 2 and 3 came while stage 1 was being written, and the store ends with {kit.show(stage)}.`)
end)

sim.test("one key fails for a minute", function()
	local server = start()
	local outage = sim.outage(60, { key = "User_7" })
	save(server, "User_7", 3)
	save(server, "User_8", 5)
	task.wait(10)
	kit.expect(sim.peek("Checkpoints", "User_8") == 5, "keys-block-each-other", "User_8 was not saved while User_7 was failing. Keep the order for each key, not for all together.")
	task.wait(200)
	kit.expect(outage:hits() <= 15, "retry-without-backoff", `You tried {outage:hits()} times during a one-minute outage. Wait longer after each failure.`)
	kit.expect(sim.peek("Checkpoints", "User_7") == 3, "gave-up", "The outage ended after a minute, but the value was never saved.")
end)
