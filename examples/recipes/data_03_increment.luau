-- Count with IncrementAsync
-- The store does the addition, so increments that overlap are all counted.
-- sandstore-ignore-file: no-pcall for brevity; a game needs pcall
local DataStoreService = game:GetService("DataStoreService")
local counters = DataStoreService:GetDataStore("Counters")

local finished = 0
for _ = 1, 5 do
	task.spawn(function()
		local ok, problem = pcall(counters.IncrementAsync, counters, "Visits", 1)
		if not ok then
			warn(problem)
		end
		finished += 1
	end)
end
repeat
	task.wait(0.1)
until finished == 5

-- It returns the new total. The step is any integer.
print("with ten more:", (counters:IncrementAsync("Visits", 10)))
print("with three fewer:", (counters:IncrementAsync("Visits", -3)))
