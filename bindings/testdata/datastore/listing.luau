-- sandstore: limits=off
local function raises(expected: string, f, ...)
	local ok, message = pcall(f, ...)
	assert(not ok and message == expected, `expected "{expected}", got "{message}"`)
end

local service = game:GetService("DataStoreService")
local store = service:GetDataStore("dogs")
for _, key in { "cat", "do", "dog", "dog/1", "dog/2" } do
	store:SetAsync(key, true)
end
service:GetDataStore("doves"):SetAsync("key", true)
service:GetDataStore("cats"):SetAsync("key", true)
service:GetDataStore("dormant")

local function names(pages: Pages, property: string): string
	local all = {}
	while true do
		for _, item in pages:GetCurrentPage() do
			table.insert(all, item[property])
		end
		if pages.IsFinished then
			raises("No pages to advance to", pages.AdvanceToNextPageAsync, pages)
			return table.concat(all, " ")
		end
		pages:AdvanceToNextPageAsync()
	end
end

assert(names(store:ListKeysAsync("dog", 2), "KeyName") == "dog dog/1 dog/2")
local first = store:ListKeysAsync(nil, 2)
assert(first:IsA("Pages") and first.ClassName == "DataStoreKeyPages" and #first:GetCurrentPage() == 2)
assert(names(store:ListKeysAsync("", 2, first.Cursor), "KeyName") == "dog dog/1 dog/2")

store:RemoveAsync("do")
assert(names(store:ListKeysAsync("d"), "KeyName") == "do dog dog/1 dog/2")
assert(names(store:ListKeysAsync("d", 0, "", true), "KeyName") == "dog dog/1 dog/2")

assert(names(service:ListDataStoresAsync("do", 1), "DataStoreName") == "dogs doves")
local info = service:ListDataStoresAsync("dogs"):GetCurrentPage()[1]
assert(info.ClassName == "DataStoreInfo" and info.CreatedTime > 0 and info.UpdatedTime >= info.CreatedTime)

print("done")
