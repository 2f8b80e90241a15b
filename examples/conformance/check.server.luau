-- Checks Sandstore's claims against whatever runs it, and prints each difference.
--
-- In Roblox Studio: publish a test place, enable Studio access to API services, paste this into a Script
-- in ServerScriptService, and press Run. It takes under a minute and makes fewer than 100 requests. It
-- writes only to stores named SandstoreCheck, under a new scope each time, and removes its keys.
-- sandstore-ignore-file: metadata-cleared, near-size-limit, non-json-number, retry-without-backoff, transform-error, unremoved-queue-item because it provokes them
local DataStoreService = game:GetService("DataStoreService")
local HttpService = game:GetService("HttpService")
local MemoryStoreService = game:GetService("MemoryStoreService")

local NAME = "SandstoreCheck"
local runId = HttpService:GenerateGUID(false)
local store = DataStoreService:GetDataStore(NAME, runId)
local board = DataStoreService:GetOrderedDataStore(NAME, runId)
local hashMap = MemoryStoreService:GetHashMap(NAME .. runId)
local sortedMap = MemoryStoreService:GetSortedMap(NAME .. runId)
local queue = MemoryStoreService:GetQueue(NAME .. runId, 3)
local uncached = Instance.new("DataStoreGetOptions")
uncached.UseCache = false

local checks, differences = 0, 0

-- Compares the results of probe, or its error after "error: ", with what Sandstore gives.
local function check(claim: string, expected: string, probe: () -> ...any)
	local results = table.pack(pcall(probe))
	local words = {}
	for i = 2, results.n do
		words[i - 1] = tostring(results[i])
	end
	local actual = (if results[1] then "" else "error: ") .. table.concat(words, " ")
	checks += 1
	if actual ~= expected then
		differences += 1
		print(`DIFFERENT: {claim}\n  Sandstore: {expected}\n  here:      {actual}`)
	end
end

local function refused(claim: string, message: string, method: (...any) -> ...any, ...: any)
	local args = table.pack(...)
	check(claim, "error: " .. message, function()
		return method(table.unpack(args, 1, args.n))
	end)
end

local function column(rows: { any }, field: string): string
	local values = {}
	for i, row in rows do
		values[i] = tostring(row[field])
	end
	return table.concat(values, ",")
end

-- Serialization

check("an array loses its other keys, and number keys become strings", '["axe"] {"501":true} []', function()
	return HttpService:JSONEncode({ "axe", size = 8 }), HttpService:JSONEncode({ [501] = true }), HttpService:JSONEncode({})
end)
check("numbers take the fewest digits", "[0.1,1e21,1e-7]", function()
	return HttpService:JSONEncode({ 0.1, 1e21, 1e-7 })
end)
check("JSONEncode writes null for a function", "[null]", function()
	return HttpService:JSONEncode({ print })
end)
check("infinities and buffers come back from a store", "inf hi", function()
	store:SetAsync("odd", { math.huge :: any, buffer.fromstring("hi") })
	local value = store:GetAsync("odd", uncached)
	return value[1], buffer.tostring(value[2])
end)

-- Bad arguments

local cyclic = {}
cyclic.self = cyclic
local NOT_UTF8 = "104: Cannot store Dictionary in data store. Data stores can only accept valid UTF-8 characters."
refused("an empty key", "101: Key name can't be empty.", store.GetAsync, store, "")
refused("a long key", "102: Key name exceeds the 50 character limit.", store.GetAsync, store, string.rep("k", 51))
refused("a fraction in an ordered store", "103: double is not allowed in data stores.", board.SetAsync, board, "a", 1.5)
refused("bad UTF-8", NOT_UTF8, store.SetAsync, store, "a", { pet = "\xFF" })
refused("a function in a value", NOT_UTF8, store.SetAsync, store, "a", { run = print })
refused("a value over 4 MB", "105: Serialized value exceeds 4MB limit.", store.SetAsync, store, "a", string.rep("x", 4194303))
refused("five user ids", "512: UserID size exceeds limit of 4", store.SetAsync, store, "a", 1, { 1, 2, 3, 4, 5 })
refused("a cyclic table", "tables cannot be cyclic", store.SetAsync, store, "a", cyclic)
refused("no value", "Argument 2 missing or nil", store.SetAsync, store, "a")
refused("an empty store name", "DataStore name can't be empty string", DataStoreService.GetDataStore, DataStoreService, "")

-- Standard stores

check("a write without user ids or metadata clears them", "1 fire 0 nil", function()
	local options = Instance.new("DataStoreSetOptions")
	options:SetMetadata({ element = "fire" })
	store:SetAsync("tagged", 1, { 42 }, options)
	local _, before = store:GetAsync("tagged", uncached)
	local _, after = store:IncrementAsync("tagged")
	return #before:GetUserIds(), before:GetMetadata().element, #after:GetUserIds(), after:GetMetadata().element
end)
check("a cached read does not yield, and gives a copy", "true 1", function()
	store:SetAsync("cached", { n = 1 })
	store:GetAsync("cached").n = 2
	local value
	task.spawn(function()
		value = store:GetAsync("cached")
	end)
	return value ~= nil, value and value.n
end)
check("a transform that throws or yields cancels, and pcall says true", "nil nil", function()
	return (store:UpdateAsync("a", function()
		error("expected by the check")
	end)), (store:UpdateAsync("a", function()
		task.wait()
		return 1
	end))
end)
check("a second write in an hour replaces the first version (unless the hour just turned)", "1 nil", function()
	local first = store:SetAsync("hourly", "a")
	store:SetAsync("hourly", "b")
	return #store:ListVersionsAsync("hourly"):GetCurrentPage(), (store:GetVersionAsync("hourly", first))
end)
check("a remove returns the value, and adds a tombstone", "b false,true", function()
	return store:RemoveAsync("hourly"), column(store:ListVersionsAsync("hourly"):GetCurrentPage(), "IsDeleted")
end)
check("a listing has removed keys unless they are excluded", "hourly 0", function()
	task.wait(5)
	return column(store:ListKeysAsync("hour"):GetCurrentPage(), "KeyName"), #store:ListKeysAsync("hour", 0, "", true):GetCurrentPage()
end)
refused(
	"incrementing a table",
	"502: API Services rejected request with error. Error code: 24 Reason: Key value is not numeric.",
	store.IncrementAsync,
	store,
	"cached"
)

-- Ordered stores

local scores = { low = 1, middle = 2, high = 3 }
check("bounds are inclusive, and there is no key info", "high,middle true nil", function()
	for key, score in scores do
		board:SetAsync(key, score)
	end
	local pages = board:GetSortedAsync(false, 10, 2, 3)
	return column(pages:GetCurrentPage(), "key"), pages.IsFinished, (select(2, board:GetAsync("low")))
end)
check("advancing past the last page", "error: No pages to advance to", function()
	board:GetSortedAsync(true, 10):AdvanceToNextPageAsync()
end)

-- Memory stores

check("SetAsync says whether it overwrote", "false true", function()
	return hashMap:SetAsync("k", 1, 30), hashMap:SetAsync("k", 2, 30)
end)
check("expiration 0 removes the item", "nil", function()
	hashMap:SetAsync("k", 3, 0)
	return hashMap:GetAsync("k")
end)
refused(
	"an expiration over 45 days",
	"InvalidExpirationTime: The field 'expiration' time must be between 0 and 3,888,000.",
	hashMap.SetAsync,
	hashMap,
	"k",
	1,
	3888001
)
refused("a value over 32 KB", "ItemValueSizeTooLarge: The item value size is too large.", hashMap.SetAsync, hashMap, "k", string.rep("x", 32767), 30)
refused("a transform that throws", "TransformCallbackFailed: Failed to invoke transformation callback function.", hashMap.UpdateAsync, hashMap, "k", error, 30)
check("number sort keys come first, then strings, then none; bounds are exclusive", "c,b,a b,a", function()
	sortedMap:SetAsync("a", 1, 30)
	sortedMap:SetAsync("b", 1, 30, "text")
	sortedMap:SetAsync("c", 1, 30, 99)
	local up = Enum.SortDirection.Ascending
	return column(sortedMap:GetRangeAsync(up, 10), "key"), column(sortedMap:GetRangeAsync(up, 10, { key = "c", sortKey = 99 }), "key")
end)
check("a read of an empty queue gives an empty table", "table 0", function()
	local items = queue:ReadAsync(1, false, 0)
	return type(items), items and #items
end)
check("priority comes first; a read hides items; a late remove does nothing", "urgent,first 0 2", function()
	queue:AddAsync("first", 30)
	queue:AddAsync("urgent", 30, 5)
	local items, id = queue:ReadAsync(2, false, 0)
	local visible = queue:GetSizeAsync(true)
	task.wait(5)
	queue:RemoveAsync(id)
	return table.concat(items, ","), visible, queue:GetSizeAsync(true)
end)

for _, key in { "odd", "tagged", "cached" } do
	pcall(store.RemoveAsync, store, key)
end
for key in scores do
	pcall(board.RemoveAsync, board, key)
end
print(`{checks} checks, {differences} different`)
