local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

local function near(row, seconds)
	return row ~= nil and type(row.Seconds) == "number" and math.abs(row.Seconds - seconds) < 0.0015
end

sim.test("three players race", function()
	local server = start()
	for userId, seconds in { 41.275, 58.5, 41.032 } do
		kit.call(server, "submit", userId, seconds)
	end
	local rows = kit.call(start(), "top", 2) or {}
	kit.expect(#rows > 0, "not-an-integer", "Three players raced, and the leaderboard is empty. An ordered store refuses numbers with a fraction.")
	kit.expect(rows[1].UserId ~= 2, "wrong-order", "The slowest player is at the top. In a race, the lowest time wins.")
	kit.expect(#rows == 2 and near(rows[1], 41.032) and near(rows[2], 41.275), "wrong-times", `The two best times are 41.032 and 41.275 seconds, but top(2) returned {kit.show(rows)}.`)
	kit.expect(rows[1].UserId == 3 and rows[2].UserId == 1, "wrong-users", `The two fastest are users 3 and 1, but top(2) returned {kit.show(rows)}.`)
end)

sim.test("a record, and then a bad run", function()
	local a, b = start(), start()
	kit.call(a, "submit", 7, 45.5)
	kit.call(b, "submit", 7, 39.25)
	kit.call(a, "submit", 7, 42.75)
	local rows = kit.call(start(), "top", 1) or {}
	kit.expect(near(rows[1], 39.25), "record-lost", `A player ran 45.5, 39.25 and 42.75 seconds, on two servers. The leaderboard shows {kit.show(rows)}. Compare inside UpdateAsync.`)
end)
