local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

local function player(userId, name)
	return { UserId = userId, Name = name, DisplayName = name }
end

sim.test("a player changes their name", function()
	kit.call(start(), "saveCharacter", player(12, "Noob123"), "Mage", { Level = 40 })
	local loaded = kit.call(start(), "loadCharacter", player(12, "ProGamer"), "Mage")
	kit.expect(type(loaded) == "table" and loaded.Level == 40, "unstable-key", `User 12 changed their name, and their Mage now loads as {kit.show(loaded)}. Build the key from the UserId.`)
	kit.expect(sim.peek("PlayerData", "User_12/Character/Mage"), "wrong-place", "The Mage of user 12 should be in the store PlayerData, under the key User_12/Character/Mage.")
end)

sim.test("listing one player's characters", function()
	for _, key in { "User_1/Character/Archer", "User_1/Character/Knight", "User_12/Character/Mage" } do
		sim.poke("PlayerData", key, { Level = 1 })
	end
	local names = kit.call(start(), "listCharacters", player(1, "First")) or {}
	kit.expect(not table.find(names, "Mage"), "prefix-too-short", "The list of user 1 includes the Mage of user 12. Which keys begin with your prefix?")
	table.sort(names)
	kit.expect(kit.show(names) == '["Archer","Knight"]', "wrong-list", `User 1 has Archer and Knight, but listCharacters returned {kit.show(names)}.`)
end)
