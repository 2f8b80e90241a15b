-- The scenario that judges both scripts.
local sim = require("@sandstore")

return function(path: string)
	sim.test("coins survive a shutdown", function()
		local server = sim.start(path)
		for userId = 1, 3 do
			server:join(userId)
		end
		task.wait(60)
		for userId = 1, 3 do
			server:eval("_G.addCoins(..., 10)", userId)
		end
		server:leave(1)
		server:shutdown()

		task.wait(10)
		for userId = 1, 3 do
			sim.equal(sim.peek("PlayerData", `User_{userId}`), { Coins = 10 }, `user {userId} was not saved`)
		end
	end)
end
