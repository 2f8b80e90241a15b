-- What the scenarios of the course share.
local kit = {}

-- Keeps a server that has just started from playing the script's demonstration.
function kit.quiet(server)
	server:eval("_G.checking = true")
	return server
end

-- Fails the test unless `holds`. The label groups learners who made the same mistake.
function kit.expect(holds, label, message)
	if not holds then
		error(`{label}: {message}`, 2)
	end
end

-- Calls a function of the script's, and returns its first result.
function kit.call(server, name, ...)
	local defined = server:eval("type(_G[...]) == 'function'", name)
	kit.expect(defined, "missing-function", `The check calls _G.{name}, which your script does not define.`)
	local ok, result = server:eval("local ok, result = pcall(_G[...], select(2, ...)) return ok, result", name, ...)
	kit.expect(ok, "script-error", `{name} raised an error that nothing caught: {result}`)
	return result
end

-- Runs the functions at the same time, and waits for them all.
function kit.together(...)
	local waiting, running = coroutine.running(), select("#", ...)
	for _, job in { ... } do
		task.defer(function()
			job()
			running -= 1
			if running == 0 then
				task.spawn(waiting)
			end
		end)
	end
	coroutine.yield()
end

-- Writes a value for a message.
function kit.show(value)
	return if value == nil then "nothing" else game:GetService("HttpService"):JSONEncode(value)
end

return kit
