-- The scenario that judges both scripts.
local sim = require("@sandstore")

return function(path: string)
	sim.test("each prize is paid once", function()
		local queue = { name = "Prizes", kind = "queue" }
		for n = 1, 5 do
			sim.poke(queue, nil, { Id = `tournament-{n}`, UserId = 42, Coins = 100 }, { expiration = 3600 })
		end
		local a = sim.start(path)
		sim.start(path)
		task.wait(sim.random:NextNumber(0, 20))
		a:crash()

		task.wait(60)
		sim.clearFaults()
		task.wait(90)
		sim.equal(sim.peek(queue), {}, "prizes are left in the queue")
		sim.equal(sim.peek("Wallets", "User_42").Coins, 500, "five prizes of 100 coins were won")
	end)
end
