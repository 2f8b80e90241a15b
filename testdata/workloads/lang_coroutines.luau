-- Generators, closures and caught errors, as in a promise library.
local function range(count)
	return coroutine.wrap(function()
		for i = 1, count do
			pcall(coroutine.yield, i)
		end
	end)
end

local total, failures = 0, 0
for round = 1, 20000 do
	for value in range(20) do
		total += value
	end
	if not pcall(function()
		error({ code = round })
	end) then
		failures += 1
	end
end
print(total, failures)
