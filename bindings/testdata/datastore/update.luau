local function raises(expected: string, f, ...)
	local ok, message = pcall(f, ...)
	assert(not ok and message == expected, `expected "{expected}", got "{message}"`)
end

local service = game:GetService("DataStoreService")
local store = service:GetDataStore("Saves")

local value, info = store:UpdateAsync("key", function(...)
	assert(select("#", ...) == 2 and ... == nil)
	return { "kept", lost = true }, { 7 }, { tag = "a" }
end)
assert(value[1] == "kept" and value.lost == nil and info:GetUserIds()[1] == 7 and info:GetMetadata().tag == "a")
value, info = store:UpdateAsync("key", function(_, old)
	return 1, old:GetUserIds(), old:GetMetadata()
end)
assert(value == 1 and info:GetUserIds()[1] == 7 and info:GetMetadata().tag == "a")

-- Nil, an error and a yield all cancel, and spend no write.
local left = service:GetRequestBudgetForRequestType("StandardWrite")
for _, transform in { function() end, function()
	error("busy")
end, function()
	pcall(task.wait)
	store:SetAsync("key", "a transform went on after yielding")
end } do
	local ok, result = pcall(store.UpdateAsync, store, "key", transform)
	assert(ok and result == nil)
end
assert(service:GetRequestBudgetForRequestType("StandardWrite") == left)
task.wait(5)
assert(store:GetAsync("key") == 1)

raises("513: Attribute userId format is invalid", store.UpdateAsync, store, "key", function()
	return 1, 7
end)
raises("513: Attribute metadata format is invalid", store.UpdateAsync, store, "key", function()
	return 1, nil, "tag"
end)

-- Updates that race lose nothing.
local runs = 0
local function add(n)
	runs += 1
	return (n or 0) + 1
end
for _ = 1, 10 do
	task.spawn(store.UpdateAsync, store, "race", add)
end
task.wait(20)
assert(store:GetAsync("race") == 10 and runs > 10)

-- A call goes on when its thread is cancelled, or resumed by a script.
task.cancel(task.spawn(store.UpdateAsync, store, "cancelled", add))
local results
coroutine.resume(task.spawn(function()
	results = { store:UpdateAsync("resumed", add) }
	results[2] = task.wait(2)
end), "by hand")
task.wait(10)
assert(store:GetAsync("cancelled") == 1 and store:GetAsync("resumed") == 1 and results[1] == "by hand" and results[2] >= 2)

print("done")
