local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

local function write(level, seconds)
	sim.poke("PlayerData", "User_7", { Level = level }, { userIds = { 7 }, metadata = { Schema = level } })
	task.wait(seconds)
end

sim.test("undoing a bad update", function()
	write(10, 3600)
	write(20, 3600)
	write(30, 600)
	sim.snapshot()
	local published = DateTime.now().UnixTimestampMillis
	task.wait(60)
	write(0, 3600)
	write(1, 60)

	local answer = kit.call(start(), "restore", 7, published)
	local now = sim.entries("PlayerData")[1] or { value = {} }
	kit.expect(now.value.Level == 30, "wrong-version", `The player was level 10, 20 and 30 before the update, and 0 and 1 after it. You restored level {kit.show(now.value.Level)}.`)
	kit.expect(now.userIds and now.userIds[1] == 7 and now.metadata and now.metadata.Schema == 30, "metadata-cleared", "The value is right, but the user ids and metadata of that version did not come back with it.")
	kit.expect(answer == true, "wrong-answer", "The profile was restored, so restore should return true.")
end)

sim.test("a player who first joined after the update", function()
	local published = DateTime.now().UnixTimestampMillis
	task.wait(60)
	write(1, 3600)
	write(2, 60)
	local answer = kit.call(start(), "restore", 7, published)
	kit.expect(answer == false and (sim.peek("PlayerData", "User_7") or {}).Level == 2, "nothing-to-restore", "This player has no version from before that time. restore should change nothing, and return false.")
end)
