-- The scenario that judges both scripts.
local sim = require("@sandstore")

return function(path: string)
	sim.test("coins survive a server hop", function()
		local a, b = sim.start(path), sim.start(path)
		a:join(42)
		for _, to in { b, a, b } do
			sim.serverOf(42):eval("_G.addCoins(42, 10)")
			task.wait(sim.random:NextNumber(1, 90))
			sim.move(42, to)
		end
		b:eval("_G.addCoins(42, 10)")
		b:leave(42)

		sim.clearFaults()
		task.wait(60)
		sim.equal(sim.peek("PlayerData", "User_42").Coins, 40, "coins were lost")
	end)
end
