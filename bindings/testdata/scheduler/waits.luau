-- sandstore: for=400d
local function frames(seconds: number): number
	return math.round(seconds * 60)
end

assert(frames(task.wait()) == 1)
for _, nothing in { 0, -5, 0 / 0, 1e-9, 1 / 60 } do
	assert(frames(task.wait(nothing)) == 1)
end
assert(frames(task.wait(0.02)) == 2)
assert(select("#", task.wait()) == 1)

-- No wait is short by any clock, and none is a whole frame late.
for _, seconds in { 0.1, 0.25, 1, 1.5, 7, 60, 3600 } do
	local before = os.clock()
	local elapsed = task.wait(seconds)
	assert(elapsed >= seconds and os.clock() - before >= seconds and elapsed < seconds + 1 / 60)
end

local elapsed, uptime = wait()
assert(frames(elapsed) == 2 and uptime == elapsedTime() and uptime == time())

-- Every clock is the same clock, and idle frames cost nothing.
local before = os.time()
task.wait(365 * 86400)
assert(math.abs(os.time() - before - 365 * 86400) <= 1)
assert(os.time() == DateTime.now().UnixTimestamp and os.time() == math.floor(tick()))
assert(tick() == workspace:GetServerTimeNow())

task.spawn(function()
	task.wait(math.huge)
	error("an endless wait ended")
end)

print("done")
