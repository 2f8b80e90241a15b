local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

sim.test("rewarding 170 users", function()
	local lowest = start():eval([[
		local userIds, lowest = {}, math.huge
		for userId = 1, 170 do
			userIds[userId] = userId
		end
		task.spawn(_G.rewardAll, userIds)
		for _ = 1, 90 do
			lowest = math.min(lowest, game:GetService("DataStoreService"):GetRequestBudgetForRequestType(Enum.DataStoreRequestType.StandardWrite))
			task.wait(1)
		end
		return lowest
	]])
	task.wait(400)
	local rewarded = #sim.entries("Rewards")
	kit.expect(rewarded == 170, "requests-dropped", `Only {rewarded} of 170 users got their reward. Calls fail when the budget is spent and 30 are already waiting.`)
	kit.expect(lowest >= 9, "budget-drained", `Everyone got their reward, but the write budget fell to {lowest}. A player's save would have had to wait.`)
end)

sim.test("six servers start together", function()
	local delays, jobs = {}, {}
	for n = 1, 6 do
		local server = start()
		jobs[n] = function()
			delays[n] = server:eval([[
				for step = 1, 130 do
					task.wait(0.5)
					if _G.news == "Double coins" then
						return step / 2
					end
				end
			]])
			kit.expect(delays[n], "stale-news", "A minute after the news changed, a server still had the old _G.news.")
		end
	end
	task.wait(100)
	sim.poke("Config", "News", "Double coins")
	kit.together(unpack(jobs))
	kit.expect(math.max(unpack(delays)) - math.min(unpack(delays)) >= 1, "synchronized-requests", "All six servers read the news within the same second. Each needs a random wait of its own.")
end)
