local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

local function matchmaker(busyTimes)
	local server = start()
	server:eval([[
		local busy = ...
		_G.matches = {}
		function _G.startMatch(userIds)
			busy -= 1
			if busy < 0 then
				table.insert(_G.matches, userIds)
			end
			return busy < 0
		end
	]], busyTimes)
	return server
end

local function enter(from, to)
	for userId = from, to do
		sim.poke({ name = "Lobby", kind = "queue" }, nil, userId, { expiration = 600 })
	end
end

local function judge(servers, players, label, why)
	local matched = {}
	for _, server in servers do
		for _, match in server:eval("_G.matches") do
			kit.expect(#match == 4, "partial-match", `A match began with only {kit.show(match)}. Read four players or none.`)
			for _, userId in match do
				kit.expect(not matched[userId], "matched-twice", `User {userId} was put in two matches. An item that is read but not removed comes back after 30 seconds.`)
				matched[userId] = true
			end
		end
	end
	for userId = 1, players do
		kit.expect(matched[userId], label, `User {userId} never got a match. {why}`)
	end
end

sim.test("eight players, two servers", function()
	enter(1, 8)
	local servers = { matchmaker(0), matchmaker(0) }
	task.wait(70)
	judge(servers, 8, "never-matched", "There were enough players for two.")
end)

sim.test("players trickle in", function()
	enter(1, 2)
	local server = matchmaker(0)
	task.wait(15)
	enter(3, 4)
	task.wait(70)
	judge({ server }, 4, "never-matched", "Two players were waiting when two more came.")
end)

sim.test("no arena is free at first", function()
	enter(1, 4)
	local server = matchmaker(1)
	task.wait(70)
	judge({ server }, 4, "players-lost", "startMatch returned false once. Remove players only after their match has started.")
end)
