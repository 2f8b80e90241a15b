-- sandstore: latency=0 players=2
local service = game:GetService("DataStoreService")
local function budgets(): { [string]: number }
	local all = {}
	for _, item in Enum.DataStoreRequestType:GetEnumItems() do
		all[item.Name] = service:GetRequestBudgetForRequestType(item)
	end
	return all
end
-- Checks how each budget changes while action runs. Those not listed must not.
local function changes(expected: { [string]: number }, action)
	local before = budgets()
	action()
	local after = budgets()
	for name, left in after do
		if name:match("^Standard") or name:match("^Ordered[RW]") or name == "GetSortedAsync" or name == "RemoveVersionAsync" then
			assert(left - before[name] == (expected[name] or 0), `{name}: {left - before[name]}\n{debug.traceback()}`)
		end
	end
	assert(after.GetAsync == after.StandardRead and after.GetVersionAsync == after.StandardRead and after.OnUpdate == after.StandardRead)
	assert(after.SetIncrementAsync == after.StandardWrite and after.SetIncrementSortedAsync == after.OrderedWrite)
	assert(after.ListAsync == after.StandardList and after.OrderedList == 0)
	assert(after.UpdateAsync == math.min(after.StandardRead, after.StandardWrite))
end

-- A server starts with two minutes' worth, before its players join.
local start = budgets()
assert(start.StandardRead == 120 and start.OrderedWrite == 60 and start.StandardList == 10)
changes({
	StandardRead = 140, StandardWrite = 140, StandardRemove = 140, OrderedRead = 140,
	OrderedWrite = 40, OrderedRemove = 40, StandardList = 9, GetSortedAsync = 9, RemoveVersionAsync = 9,
}, function()
	task.wait(60)
end)

local store, board = service:GetDataStore("Saves"), service:GetOrderedDataStore("Wins")
local function one()
	return 1
end
changes({ StandardRead = -1, StandardWrite = -1 }, function()
	store:UpdateAsync("a", one)
end)
changes({ StandardRead = -2, StandardWrite = -2, StandardRemove = -1, RemoveVersionAsync = -1 }, function()
	local version = store:SetAsync("b", 1)
	store:GetAsync("c")
	store:GetVersionAsync("b", version)
	store:IncrementAsync("c")
	store:RemoveAsync("c")
	store:RemoveVersionAsync("b", version)
end)
changes({ StandardList = -4 }, function()
	store:ListKeysAsync(nil, 1):AdvanceToNextPageAsync()
	store:ListVersionsAsync("a")
	service:ListDataStoresAsync()
end)
changes({ OrderedRead = -4, OrderedWrite = -1, OrderedRemove = -1, GetSortedAsync = -1 }, function()
	board:UpdateAsync("a", one)
	board:BatchGetAsync({ "a", "b", "c" })
	board:GetSortedAsync(true, 1)
	board:RemoveAsync("a")
end)

print("done")
