local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

local times = { name = "BestTimes", kind = "ordered" }

local function populate(userId, pets)
	sim.poke("PlayerData", `User_{userId}`, { Level = 5 })
	sim.poke("PlayerData", `User_{userId}/Character/Mage`, { Level = 5 })
	for pet = 1, pets do
		sim.poke("PlayerData", `User_{userId}/Pet/{pet}`, { Level = 1 })
	end
	sim.poke(times, userId, 41270)
end

local function remains(userId)
	local keys = {}
	for _, entry in sim.entries("PlayerData") do
		if string.match(entry.key, "^User_(%d+)") == tostring(userId) then
			table.insert(keys, entry.key)
		end
	end
	if sim.peek(times, userId) then
		table.insert(keys, "their time in BestTimes")
	end
	return keys
end

sim.test("erasing one player", function()
	populate(12, 52)
	populate(123, 0)
	local answer, left = kit.call(start(), "erase", 12), remains(12)
	kit.expect(#left == 0, "data-remains", `User 12 was erased, but {#left} of their keys remain, such as {left[1]}.`)
	kit.expect(#remains(123) == 3, "erased-too-much", "Erasing user 12 also removed data of user 123. Which keys begin with your prefix?")
	kit.expect(answer == true, "wrong-answer", "Everything is gone, so erase should return true.")
end)

sim.test("a removal fails", function()
	populate(12, 0)
	sim.fault({ op = "RemoveAsync", after = (sim.seed - 1) % 3, times = 1 })
	local answer, left = kit.call(start(), "erase", 12), remains(12)
	kit.expect(not answer or #left == 0, "false-success", `A removal failed and {left[1]} remains, but erase returned true.`)
end)
