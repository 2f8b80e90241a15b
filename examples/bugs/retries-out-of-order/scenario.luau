-- The scenario that judges both scripts.
local sim = require("@sandstore")

return function(path: string)
	sim.test("progress never goes backwards", function()
		local highest = 0
		sim.always("the stage only rises", function()
			local stage = sim.peek("Checkpoints", "User_42") or 0
			assert(stage >= highest, `stage {stage} was saved over stage {highest}`)
			highest = stage
		end)

		local server = sim.start(path)
		for stage = 1, 5 do
			server:eval("_G.reachCheckpoint(42, ...)", stage)
			task.wait(sim.random:NextNumber(4, 14))
		end

		sim.clearFaults()
		task.wait(90)
		sim.equal(sim.peek("Checkpoints", "User_42"), 5, "the last stage was not saved")
	end)
end
