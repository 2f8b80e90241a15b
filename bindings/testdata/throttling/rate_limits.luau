-- sandstore: players=2
local function raises(expected: string, f, ...)
	local ok, message = pcall(f, ...)
	assert(not ok and message == expected, `expected "{expected}", got "{message}"`)
end

local service = game:GetService("DataStoreService")
local set = service.SetRateLimitForRequestType
for name, most in {
	GetAsync = { 60, 40 }, SetIncrementAsync = { 60, 40 }, SetIncrementSortedAsync = { 30, 5 },
	GetSortedAsync = { 5, 2 }, ListAsync = { 5, 2 }, GetVersionAsync = { 5, 2 }, RemoveVersionAsync = { 5, 2 },
	StandardRead = { 10000, 200 }, OrderedList = { 10000, 200 },
} do
	set(service, name, most[1], most[2])
	raises(`baseLimit must be between 0 and {most[1]} for request type {name}`, set, service, name, most[1] + 1, 0)
	raises(`perPlayerLimit must be between 0 and {most[2]} for request type {name}`, set, service, name, 0, -1)
end
raises("The rate limit of request type UpdateAsync cannot be configured", set, service, "UpdateAsync", 1, 1)
raises("The rate limit of request type OnUpdate cannot be configured", set, service, "OnUpdate", 1, 1)

set(service, Enum.DataStoreRequestType.StandardWrite, 1000, 100)
task.wait(60)
assert(service:GetRequestBudgetForRequestType("StandardWrite") == 120 + 1200)

-- At a rate of 0 a queued call waits until the rate is raised.
set(service, "StandardList", 0, 0)
while service:GetRequestBudgetForRequestType("StandardList") > 0 do
	service:ListDataStoresAsync()
end
task.delay(500, set, service, "StandardList", 60, 0)
local before = os.clock()
service:ListDataStoresAsync()
assert(os.clock() - before > 500 and os.clock() - before < 503)

print("done")
