local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

local function build(towns, plots)
	for _, town in towns do
		for plot = 1, plots do
			sim.poke({ name = "Houses", scope = town }, `Plot_{plot}`, { Rooms = 1 })
		end
	end
end

sim.test("houses in several towns", function()
	local town = `Town{sim.seed}`
	build({ "Harbor", town }, 2)
	sim.poke({ name = "Houses", scope = "Harbor" }, "Plot_2", nil)
	local keys = kit.call(start(), "allHouses") or {}
	kit.expect(table.find(keys, "Harbor/Plot_1") and table.find(keys, `{town}/Plot_2`), "one-scope", `There are houses in Harbor and {town}, but allHouses returned {kit.show(keys)}. Open the store with AllScopes.`)
	kit.expect(not table.find(keys, "Harbor/Plot_2"), "lists-removed", "Harbor/Plot_2 was removed, but it is in your list. A listing includes removed keys unless you exclude them.")
	kit.expect(#keys == 3, "wrong-list", `Three houses stand, but allHouses returned {kit.show(keys)}.`)
end)

sim.test("more houses than fit on a page", function()
	build({ "Harbor", "Summit" }, 55)
	local keys = kit.call(start(), "allHouses") or {}
	kit.expect(#keys == 110, "missing-pages", `There are 110 houses, but allHouses returned {#keys}. Read every page once, the last one too.`)
end)
