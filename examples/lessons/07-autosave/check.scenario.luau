local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

local function coinsOf(userId)
	return (sim.peek("PlayerData", `User_{userId}`) or {}).Coins or 0
end

local function play(players)
	local server = start()
	for userId = 1, players do
		server:join(userId)
	end
	task.wait(5)
	for userId = 1, players do
		kit.call(server, "addCoins", userId, 10)
	end
	return server
end

sim.test("a player picks up many coins, and leaves", function()
	local server, writes = play(1), 0
	sim.always("count the writes", function()
		writes += 1
	end)
	server:eval("for _ = 1, 30 do _G.addCoins(1, 1) task.wait(1) end")
	kit.expect(writes <= 8, "save-per-change", `Picking up 30 coins in 30 seconds caused {writes} writes. Change the profile in memory, and save it less often.`)
	kit.call(server, "addCoins", 1, 1)
	server:leave(1)
	task.wait(5)
	kit.expect(coinsOf(1) == 41, "unsaved-on-leave", `A player left with 41 coins, but {coinsOf(1)} are saved.`)
end)

sim.test("the server crashes", function()
	local server = play(1)
	task.wait(185)
	kit.expect(coinsOf(1) == 10, "no-autosave", "A player earned coins, and over three minutes later they were still not saved. A crash would lose them.")
	kit.call(server, "addCoins", 1, 10)
	task.wait(185)
	server:crash()
	kit.expect(coinsOf(1) == 20, "no-autosave", "The autosave ran once, and not again. The crash lost over three minutes of play.")
end)

sim.test("the server closes", function()
	local server = play(6)
	sim.fault({ kind = "slow", delay = 1 })
	server:shutdown()
	task.wait(5)
	for userId = 1, 6 do
		kit.expect(coinsOf(userId) == 10, "unsaved-at-shutdown", `The server closed before user {userId} was saved. It stays open only while a BindToClose function is still running.`)
	end
end)
