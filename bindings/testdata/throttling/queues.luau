-- sandstore: latency=0 players=0 other_users=100
local function raises(expected: string, f, ...)
	local ok, message = pcall(f, ...)
	assert(not ok and message == expected, `expected "{expected}", got "{message}"`)
end

local service = game:GetService("DataStoreService")
local store, board = service:GetDataStore("Saves"), service:GetOrderedDataStore("Wins")
local function dropped(code: number, name: string): string
	return `{code}: {name} request dropped. Request was throttled but queue was full.`
end

local finished = {}
for i = 1, 120 + 30 do
	task.spawn(function()
		store:SetAsync(`key{i}`, i)
		table.insert(finished, { i, os.clock() })
	end)
end
raises(dropped(302, "SetAsync"), store.SetAsync, store, "late", 1)
raises(dropped(303, "IncrementAsync"), store.IncrementAsync, store, "late")
raises(dropped(304, "UpdateAsync"), store.UpdateAsync, store, "late", function()
	return 1
end)

-- A call that has budget passes a full queue, and one that has none finds no room in it.
for _ = 1, 120 do
	store:RemoveAsync("late")
end
raises(dropped(306, "RemoveAsync"), store.RemoveAsync, store, "late")

-- The other queues are apart.
for i = 1, 120 + 30 do
	task.spawn(board.GetAsync, board, `key{i}`)
end
raises(dropped(301, "GetAsync"), board.GetAsync, board, "late")
for _ = 1, 10 do
	board:GetSortedAsync(true)
end
raises(dropped(305, "GetSorted"), board.GetSortedAsync, board, true)
store:GetAsync("other")
board:SetAsync("other", 1)
assert(os.clock() == 0)

-- The queue drains in order, as quickly as the budget refills.
task.wait(31)
assert(#finished == 150)
for i, call in finished do
	assert(call[1] == i and call[2] == math.max(0, i - 120))
end

print("done")
