local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

local function cardServer()
	local server = start()
	server:eval([[
		_G.built = 0
		function _G.buildCard(userId)
			_G.built += 1
			return string.rep("#", 4000) .. userId
		end
		function _G.hasCard(userId)
			local ok, card = pcall(_G.getCard, userId)
			return ok and card == string.rep("#", 4000) .. userId
		end
	]])
	return server
end

sim.test("two servers share a card", function()
	local a, b = cardServer(), cardServer()
	kit.expect(a:eval("return _G.hasCard(7)"), "wrong-card", "getCard did not return the card that buildCard made.")
	task.wait(28)
	kit.expect(b:eval("return _G.hasCard(7)"), "wrong-card", "On a second server, getCard did not return the player's card.")
	kit.expect(b:eval("_G.built") == 0, "not-shared", "A second server built a card that the first had built under 30 seconds before. It should have been in the cache.")
end)

sim.test("a new card every ten seconds", function()
	local server = cardServer()
	server:eval("for userId = 1, 20 do _G.hasCard(userId) task.wait(10) end")
	for _, quota in sim.usage() do
		kit.expect(quota.refused == 0, "memory-full", `The memory filled up, and {quota.refused} writes were refused. Old cards must expire before new ones need their room.`)
	end
end)

sim.test("memory stores are down", function()
	local server = cardServer()
	sim.fault({ service = "MemoryStoreService" })
	kit.expect(server:eval("return _G.hasCard(7)"), "no-fallback", "The cache was down, and getCard failed with it. Build the card anyway.")
end)
