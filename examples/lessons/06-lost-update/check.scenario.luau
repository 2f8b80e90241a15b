local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

sim.test("the first donation", function()
	kit.call(start(), "donate", 10)
	local total = sim.peek("Fund", "Total")
	kit.expect(total == 10, "first-donation", `After one donation of 10, the fund holds {kit.show(total)}. A key that has never been written is nil.`)
end)

sim.test("two servers donate at once", function()
	local function donor(server)
		return function()
			for _ = 1, 3 do
				kit.call(server, "donate", 10)
			end
		end
	end
	kit.together(donor(start()), donor(start()))
	task.wait(10)
	local total = sim.peek("Fund", "Total")
	kit.expect(total == 60, "lost-update", `Two servers gave 30 each, but the fund holds {kit.show(total)}. One wrote a total that it had computed from an old value.`)
end)
