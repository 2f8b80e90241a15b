local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

-- Waits for user 7 to load, adds coins, and returns how many they had.
local function earn(server, coins, patience)
	return server:eval([[
		local coins, patience = ...
		for _ = 1, patience do
			task.wait(1)
			if _G.profiles[7] then
				_G.profiles[7].Coins += coins
				return _G.profiles[7].Coins - coins
			end
		end
	]], coins, patience)
end

local function begin()
	local a, b = start(), start()
	a:join(7)
	kit.expect(earn(a, 0, 20) == 0, "never-loads", "A new player's profile did not load. claim must return the profile when nobody holds a lock.")
	return a, b
end

sim.test("a hop while the old server is slow", function()
	local a, b = begin()
	task.wait(310) -- longer than a lock that is never renewed
	earn(a, 10, 1)
	sim.outage(12, { server = a })
	a:move(7, b)
	local coins = earn(b, 0, 50)
	kit.expect(coins, "lock-not-released", "The player left one server, and 50 seconds later had still not loaded on the next. The last save must remove the lock.")
	kit.expect(coins == 10, "loaded-too-early", `The player had 10 coins, but the new server loaded {coins} before the old one had saved. It must wait for a lock, which each save renews.`)
end)

sim.test("the old server crashes", function()
	local a, b = begin()
	a:crash()
	b:join(7)
	kit.expect(earn(b, 0, 310), "lock-never-expires", "Five minutes after their server crashed, the player is still locked out. A lock must run out.")
end)

sim.test("the old server comes back from a long outage", function()
	local a, b = begin()
	local fault = sim.fault({ server = a })
	a:move(7, b)
	earn(b, 50, 310)
	b:leave(7)
	task.wait(10)
	fault:remove()
	task.wait(30)
	local coins = sim.peek("PlayerData", "User_7").Coins
	kit.expect(coins == 50, "saved-without-lock", `The player earned 50 coins on a new server, but the store ends with {coins}. The old server saved after it had lost the lock.`)
end)
