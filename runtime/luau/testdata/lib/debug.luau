local source = [[
local function inner(a, b, ...)
	coroutine.yield(debug.traceback("message"), debug.info(1, "slna"))
end
local function outer()
	pcall(inner)
end
outer()
]]
local thread = coroutine.create(loadstring(source, "=chunk"))
local calls = "chunk:2 function inner\nchunk:5 function outer\nchunk:7\n"
gives(`true message\n{calls} chunk 2 inner 2 true`, coroutine.resume(thread))
gives(calls, debug.traceback(thread))
gives("chunk:5 function outer\nchunk:7\n", debug.traceback(thread, nil, 2))
gives("yield", debug.info(thread, 0, "n"))
gives("1", debug.info(debug.info(thread, 1, "f"), "l"))

gives("[C] -1 floor 0 true", debug.info(math.floor, "slna"))
gives("", debug.info(99, "l"))
fails("invalid argument #1 to 'info' (level can't be negative)", debug.info, -1, "l")
fails("invalid argument #1 to 'info' (function or level expected)", debug.info, {}, "l")
fails("invalid argument #2 to 'info' (duplicate option)", debug.info, 1, "ll")
fails("invalid argument #2 to 'info' (invalid option)", debug.info, 1, "x")
