local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

sim.test("another server finds the latest entry", function()
	local a, b = start(), start()
	for _, userId in { 101, 202, 303 } do
		kit.call(a, "submit", userId, "hut")
		kit.call(b, "submit", userId, "castle")
		task.wait(5)
		local entry = kit.call(a, "loadEntry", userId)
		kit.expect(entry == "castle", "unstable-shard", `User {userId} submitted a hut and then a castle, but loadEntry found {kit.show(entry)}. A user's shard must be the same on every server, every time.`)
	end
end)

sim.test("32 players submit", function()
	local inTime = start():eval([[
		local accepted, began = 0, os.clock()
		for userId = 1001, 1032 do
			if not _G.submit(userId, string.rep("#", 10_000)) or os.clock() - began > 45 then
				break
			end
			accepted += 1
		end
		return accepted
	]])
	kit.expect(inTime == 32, "hot-key", `Only {inTime} of 32 entries were accepted within 45 seconds. A key takes 4 MB of writes a minute, so spread them over several.`)
end)

sim.test("the gallery stays cheap", function()
	start():eval([[for userId = 1001, 1020 do _G.submit(userId, "hut") end]])
	local keys = #sim.entries("Contest")
	kit.expect(keys <= 16, "too-many-keys", `Twenty entries took {keys} keys, and the gallery must read them all. Use a fixed number of shards, 16 at most.`)
end)
