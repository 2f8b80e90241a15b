-- The scenario that judges both scripts.
local sim = require("@sandstore")

return function(path: string)
	sim.test("an edition of three has three swords", function()
		local servers = {}
		for userId = 1, 5 do
			servers[userId] = sim.start(path)
			task.delay(sim.random:NextNumber(0, 3), function()
				servers[userId]:eval("_G.claimSword(...)", userId)
			end)
		end
		task.wait(10)
		sim.clearFaults()
		task.wait(60)

		local owners = sim.peek("LimitedItems", "GoldenSword")
		sim.equal(#owners, 3, "the edition did not sell out")
		for userId, server in servers do
			local held = server:eval("_G.swords[...] or 0", userId)
			sim.equal(held, if table.find(owners, userId) then 1 else 0, `user {userId} holds the wrong number of swords`)
		end
	end)
end
