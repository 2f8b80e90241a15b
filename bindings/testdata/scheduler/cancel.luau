local function fails(expected: string, f, ...)
	local ok, message = pcall(f, ...)
	assert(not ok, `expected the error "{expected}"`)
	assert(string.sub(message, -#expected) == expected, message)
end

local function never()
	error("a cancelled thread ran")
end

for _, thread in { task.delay(1, never), task.defer(never) } do
	task.cancel(thread)
	assert(coroutine.status(thread) == "dead")
	task.cancel(thread)
end

local function sleepThenFail()
	task.wait(600)
	never()
end
task.cancel(task.spawn(sleepThenFail))
coroutine.close(task.spawn(sleepThenFail))
for _ = 1, 1000 do
	task.cancel(task.delay(600, never))
end

-- A wait that a script cuts short does not wake the thread's next wait.
local early, full
local sleeper = task.spawn(function()
	early = task.wait(1)
	full = task.wait(5)
end)
coroutine.resume(sleeper, "early")
task.wait(6)
assert(early == "early" and full >= 5)

fails("cannot cancel a thread that is running", task.cancel, coroutine.running())
fails("(function or thread expected)", task.spawn, 5)
fails("descendant of an Actor", task.desynchronize)
fails("descendant of an Actor", task.synchronize)
fails("attempt to yield across metamethod/C-call boundary", tostring, setmetatable({}, { __tostring = function()
	task.wait()
end }))

local depth, message = 0, nil
local function again()
	depth += 1
	message = select(2, pcall(task.defer, again))
end
task.defer(again)
task.wait()
assert(depth == 80 and message == "Maximum re-entrancy depth (80) exceeded calling task.defer")

-- What was cancelled does not keep the server going.
game:BindToClose(function()
	assert(time() < 10)
end)

print("done")
