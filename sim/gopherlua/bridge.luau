-- The game server's end of the bridge. It is Luau so that any of it may yield.
require("@gopherlua")({
	globals = { game = game, Instance = Instance, Enum = Enum, DateTime = DateTime, task = task, typeof = typeof },
	newproxy = newproxy,
	tostring = tostring,

	call = function(f, ...)
		return f(...)
	end,
	index = function(object, key)
		return object[key]
	end,
	assign = function(object, key, value)
		object[key] = value
	end,
	equal = function(a, b)
		return a == b
	end,

	-- Makes the Luau function that stands for a Lua one. Each resume gives either a
	-- call that the Lua function waits for, or false and its results.
	wrap = function(start)
		return function(...)
			local resume = start()
			local step = table.pack(resume(true, ...))
			while step[1] do
				step = table.pack(resume(pcall(table.unpack(step, 1, step.n))))
			end
			return table.unpack(step, 2, step.n)
		end
	end,
})
