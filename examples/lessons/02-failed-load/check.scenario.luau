local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

local function leave(server)
	task.wait(60)
	if sim.serverOf(7) then
		server:leave(7)
	end
	task.wait(30)
	return sim.peek("PlayerData", "User_7") or {}
end

sim.test("a new player, who then comes back", function()
	local server = start()
	server:join(7)
	kit.expect(leave(server).Visits == 1, "new-player-unsaved", "A new player's first visit was not saved. A load that succeeds with nil is not a failure.")
	server:join(7)
	kit.expect(leave(server).Visits == 2, "visit-unsaved", "A returning player's second visit was not saved.")
end)

sim.test("a veteran joins during an outage", function()
	sim.poke("PlayerData", "User_7", { Coins = 500, Visits = 9 })
	local server = start()
	sim.outage(300)
	server:join(7)
	task.wait(300)
	local coins = leave(server).Coins
	kit.expect(coins == 500, "defaults-saved", `A player with 500 coins joined during a five-minute outage, and now has {kit.show(coins)}. A profile that never loaded was saved.`)
end)
