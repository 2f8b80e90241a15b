local RunService = game:GetService("RunService")

for _, name in { "Heartbeat", "PostSimulation", "PreSimulation", "Stepped", "PreAnimation" } do
	RunService[name]:Once(function(...)
		print(name, select("#", ...))
	end)
end
local frames = 0
local connection = RunService.Heartbeat:Connect(function(delta)
	assert(delta == 1 / 60)
	frames += 1
end)
print(task.wait(10), os.clock(), frames)
connection:Disconnect()

for i = 1, 500 do
	local seconds, before = i % 7 / 60 + i % 3 / 10, os.clock()
	assert(task.wait(seconds) >= seconds and os.clock() - before >= seconds)
end

-- A connection alone keeps the run going, until it ends.
local deadline = os.clock() + 100
connection = RunService.Heartbeat:Connect(function()
	if os.clock() >= deadline then
		connection:Disconnect()
		print("reached")
	end
end)
