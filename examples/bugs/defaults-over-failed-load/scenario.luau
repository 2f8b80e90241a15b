-- The scenario that judges both scripts.
local sim = require("@sandstore")

return function(path: string)
	sim.test("a veteran keeps their coins", function()
		sim.poke("PlayerData", "User_42", { Coins = 5000, Visits = 80 })
		sim.always("the coins are there", function()
			sim.equal(sim.peek("PlayerData", "User_42").Coins, 5000, "the profile was wiped")
		end)

		local server = sim.start(path)
		local function visit()
			server:join(42)
			task.wait(60)
			if sim.serverOf(42) then
				server:leave(42)
			end
			task.wait(120)
		end
		for _ = 1, 5 do
			visit()
		end

		sim.clearFaults()
		local visits = sim.peek("PlayerData", "User_42").Visits
		visit()
		sim.equal(sim.peek("PlayerData", "User_42").Visits, visits + 1, "an ordinary visit was not saved")
	end)
end
