-- The scenario that judges both scripts.
local sim = require("@sandstore")

return function(path: string)
	sim.test("each purchase is granted once", function()
		local a, b = sim.start(path), sim.start(path)
		a:join(42)
		for _ = 1, 3 do
			a:purchase(42, 1001)
			task.wait(sim.random:NextNumber(1, 10))
		end
		a:move(42, b) -- joining brings up the receipts that are still open

		task.wait(60)
		sim.clearFaults()
		task.wait(60)
		b:move(42, a)
		task.wait(10)
		sim.equal(sim.receipts(42), {}, "a purchase was never granted")
		sim.equal(sim.peek("Wallets", "User_42").Gems, 300, "three packs of 100 gems were bought")
	end)
end
