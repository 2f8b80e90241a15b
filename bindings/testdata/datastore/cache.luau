local service = game:GetService("DataStoreService")
local store = service:GetDataStore("Saves")

-- The cache belongs to one store object, so another object can write behind its back.
local allScopes = Instance.new("DataStoreOptions")
allScopes.AllScopes = true
local other = service:GetDataStore("Saves", "", allScopes)
local fresh = Instance.new("DataStoreGetOptions")
fresh.UseCache = false

-- Returns a key's value, and whether that took no time and no budget.
local function get(options: DataStoreGetOptions?): (any, boolean)
	local clock, left = os.clock(), service:GetRequestBudgetForRequestType("StandardRead")
	local value = store:GetAsync("key", options)
	return value, os.clock() == clock and service:GetRequestBudgetForRequestType("StandardRead") == left
end
local function expect(value, cached: boolean, options: DataStoreGetOptions?)
	local got, hit = get(options)
	assert(got == value and hit == cached, `{got} {hit}\n{debug.traceback()}`)
end

expect(nil, false)
other:SetAsync("global/key", 1)
expect(nil, true)
task.wait(3)
expect(nil, true) -- and a hit does not restart the timer
task.wait(1)
expect(1, false)

other:SetAsync("global/key", 2)
expect(2, false, fresh)
task.wait(3.9)
expect(2, true)

store:SetAsync("key", 3)
task.wait(3.9)
expect(3, true)
store:IncrementAsync("key")
expect(4, true)
store:UpdateAsync("key", function(n)
	return n + 1
end)
expect(5, true)
store:RemoveAsync("key")
expect(nil, true)

-- A failed write leaves the cache as it was, so only an uncached read can verify.
store:SetAsync("key", 6)
other:SetAsync("global/key", "seven")
assert(not pcall(store.IncrementAsync, store, "key"))
expect(6, true)
assert(store:GetVersionAsync("key", store:ListVersionsAsync("key", "Descending"):GetCurrentPage()[1].Version) == "seven")

-- UpdateAsync starts from the cache, and runs again when that was stale.
local seen = {}
store:UpdateAsync("key", function(value)
	table.insert(seen, value)
	return `{value}!`
end)
assert(table.concat(seen, " ") == "6 seven")
expect("seven!", true)

-- Every hit is a copy.
store:SetAsync("key", { coins = 1 })
store:GetAsync("key").coins = 2
assert(store:GetAsync("key").coins == 1)

print("done")
