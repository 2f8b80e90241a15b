-- 1,000 threads that each wait 500 times, and spawn a short thread after each wait.
local ticks = 0
local function tick()
	ticks += 1
end
for i = 1, 1000 do
	task.spawn(function()
		for _ = 1, 500 do
			task.wait(i % 7)
			task.spawn(tick)
		end
	end)
end
game:BindToClose(function()
	print(ticks)
end)
