local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

sim.test("a save that works", function()
	local result = kit.call(start(), "saveCoins", 7, 50)
	local saved = sim.peek("Coins", "User_7")
	kit.expect(saved == 50, "not-saved", `After saveCoins(7, 50), the key User_7 of the store Coins holds {kit.show(saved)}.`)
	kit.expect(result == true, "wrong-answer", `The save worked, but saveCoins returned {kit.show(result)} and not true.`)
end)

sim.test("a save that fails", function()
	local server = start()
	sim.fault({ kind = "fail" })
	local survived, result = server:eval("return pcall(_G.saveCoins, 7, 50)")
	kit.expect(survived, "no-pcall", "The data store failed, and its error escaped from saveCoins. The call must happen inside a function that pcall runs.")
	kit.expect(result == false, "false-success", `Nothing was saved, but saveCoins returned {kit.show(result)} and not false. What did pcall return?`)
end)
