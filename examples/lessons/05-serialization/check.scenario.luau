local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

sim.test("a profile comes back as it went in", function()
	local slot, friend = sim.random:NextInteger(6, 30), sim.random:NextInteger(1000, 9999)
	local intact = start():eval([[
		local slot, friend = ...
		local profile = { Slots = { "Sword", "Shield" }, Friends = { [friend] = 25 } }
		profile.Slots[slot] = "Dragon egg"
		_G.save(7, profile)
		return profile.Slots[slot] == "Dragon egg" and profile.Friends[friend] == 25
	]], slot, friend)
	kit.expect(intact, "profile-altered", "save changed the profile that it was given. Convert a copy.")

	local got = start():eval([[
		local slot, friend = ...
		local profile = _G.load(7) or {}
		local slots, friends = profile.Slots or {}, profile.Friends or {}
		return {
			first = slots[1], second = slots[2], third = slots[3], egg = slots[slot], score = friends[friend],
			stringKeys = slots[tostring(slot)] ~= nil,
		}
	]], slot, friend)
	kit.expect(not got.stringKeys, "string-keys", `The egg came back under the string "{slot}", but the game looks for the number {slot}. load must turn the keys back.`)
	kit.expect(got.egg == "Dragon egg", "dropped-data", `The dragon egg in slot {slot} is gone. Slots was stored as a list, which ends at its first gap.`)
	kit.expect(got.first == "Sword" and got.second == "Shield" and got.third == nil, "slots-changed", "Slots 1 to 3 should hold Sword, Shield and nil, as they did before the save.")
	kit.expect(got.score == 25, "string-keys", `Friends[{friend}] should be 25, and is {kit.show(got.score)}. Its number key was stored as a string.`)
end)
