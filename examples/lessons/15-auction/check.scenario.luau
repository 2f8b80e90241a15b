local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

local auctions = { name = "Auctions", kind = "sortedMap" }

sim.test("one bid after another", function()
	local server = start()
	for userId, step in { { 100, true }, { 90, false }, { 100, false }, { 120, true } } do
		local answer = kit.call(server, "bid", "Crown", userId, step[1])
		kit.expect(answer == step[2], "wrong-answer", `The bids were 100, 90, 100 and 120. Bid {userId} should return {step[2]}, and returned {kit.show(answer)}.`)
	end
end)

sim.test("two servers bid at once", function()
	local a, b = start(), start()
	for amount = 100, 400, 100 do
		local first, second
		kit.together(function()
			first = kit.call(a, "bid", "Crown", 1, amount)
		end, function()
			second = kit.call(b, "bid", "Crown", 2, amount)
		end)
		kit.expect(not (first and second), "two-winners", `Two players bid {amount} at once, and both were told that they lead. Decide from what UpdateAsync returns.`)
		local highest = sim.peek(auctions, "Crown") or {}
		kit.expect((first or second) and highest.UserId == (if first then 1 else 2), "wrong-winner", `The map holds {kit.show(highest)}, which is not the player who was told that they lead.`)
	end
end)

sim.test("the item expires", function()
	kit.call(start(), "bid", "Crown", 1, 100)
	task.wait(595)
	kit.expect(sim.peek(auctions, "Crown"), "short-expiration", "The highest bid vanished before the auction's ten minutes were over.")
	task.wait(3010)
	kit.expect(not sim.peek(auctions, "Crown"), "long-expiration", "An hour after the last bid, the item still takes up memory. Give it a shorter expiration.")
end)
