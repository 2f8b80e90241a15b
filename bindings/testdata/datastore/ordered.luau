-- sandstore: limits=off
local function raises(expected: string, f, ...)
	local ok, message = pcall(f, ...)
	assert(not ok and message == expected, `expected "{expected}", got "{message}"`)
end

local service = game:GetService("DataStoreService")
local board = service:GetOrderedDataStore("Wins")
for name, wins in { a = 3, b = -1, c = 2 ^ 53, d = 10 } do
	board:SetAsync(name, wins, { "user ids are ignored" })
end
assert(board:IncrementAsync("a", 2) == 5 and select(2, board:GetAsync("a")) == nil)
assert(board:UpdateAsync("d", function(wins, info)
	return if info == nil then wins + 1 else 0
end) == 11)

local function page(pages: DataStorePages): string
	local entries = {}
	for _, entry in pages:GetCurrentPage() do
		table.insert(entries, `{entry.key}={entry.value}`)
	end
	return table.concat(entries, " ")
end
local pages = board:GetSortedAsync(false, 3)
assert(page(pages) == "c=9007199254740992 d=11 a=5" and not pages.IsFinished)
pages:AdvanceToNextPageAsync()
assert(page(pages) == "b=-1" and pages.IsFinished)
assert(page(board:GetSortedAsync(true, nil, -1, 5)) == "b=-1 a=5")

local batch = board:BatchGetAsync({ "a", "missing", "b" })
assert(batch.a.value == 5 and batch.b.value == -1 and batch.missing == nil)
assert(board:RemoveAsync("a") == 5 and board:GetAsync("a") == nil)

for name, value in { double = 1.5, string = "1", bool = true, Array = { 1 }, Dictionary = { a = 1 } } do
	raises(`103: {name} is not allowed in data stores.`, board.SetAsync, board, "a", value)
end
raises("103: double is not allowed in data stores.", board.SetAsync, board, "a", math.huge)
raises("106: PageSize must be within a predefined range.", board.GetSortedAsync, board, true, 101)
raises("106: PageSize must be within a predefined range.", board.GetSortedAsync, board, true, 0)
raises("106: MinValue must be an integer.", board.GetSortedAsync, board, true, 1, 0.5)
raises("106: MaxValue must be an integer.", board.GetSortedAsync, board, true, 1, nil, "9")
raises("107: MaxValue must be greater than or equal to MinValue.", board.GetSortedAsync, board, true, 1, 2, 1)
raises("BatchGetAsync takes between 1 and 100 keys.", board.BatchGetAsync, board, table.create(101, "a"))
raises("BatchGetAsync takes between 1 and 100 keys.", board.BatchGetAsync, board, {})
local store = service:GetDataStore("Saves")
raises("BatchGetAsync is only supported on an OrderedDataStore.", store.BatchGetAsync, store, { "a" })
raises("Expected ':' not '.' calling member function GetSortedAsync", board.GetSortedAsync, store, true)

print("done")
