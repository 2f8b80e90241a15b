-- An error ends its own thread, and no other.
task.spawn(function()
	error("in spawn")
end)
task.defer(error, { code = 1 })
task.delay(1, function()
	error(setmetatable({}, { __tostring = function()
		return "described by __tostring"
	end }))
end)
coroutine.wrap(function()
	task.wait()
	error("after a wait")
end)()
task.wait(2)

print("done")
