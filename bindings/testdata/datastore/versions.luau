-- sandstore: for=40d
local store = game:GetService("DataStoreService"):GetDataStore("Saves")
local function history(...): string
	local values = {}
	for _, version in store:ListVersionsAsync("key", ...):GetCurrentPage() do
		table.insert(values, if version.IsDeleted then "removed" else store:GetVersionAsync("key", version.Version))
	end
	return table.concat(values, " ")
end

-- A later write in the same UTC hour replaces the version.
local replaced = store:SetAsync("key", "a")
store:SetAsync("key", "b")
assert(store:GetVersionAsync("key", replaced) == nil)
task.wait(3600)
local between = DateTime.now().UnixTimestampMillis
local second = store:SetAsync("key", "c")
task.wait(3600)
store:SetAsync("key", "d")
store:RemoveAsync("key")
assert(history() == "b c d removed" and history(Enum.SortDirection.Descending) == "removed d c b")
assert(history(nil, nil, between) == "b" and history(nil, between, nil, 1) == "c")
assert(store:GetVersionAtTimeAsync("key", between) == "b" and store:GetVersionAtTimeAsync("key", 1) == nil)
assert(not pcall(store.GetVersionAtTimeAsync, store, "key", DateTime.now().UnixTimestampMillis + 11 * 60_000))
assert(select(2, pcall(store.GetVersionAsync, store, "key", "nonsense")):find("Error code: 25"))

store:RemoveVersionAsync("key", second)
assert(history() == "b d removed")

-- Old versions expire after 30 days, and the latest never does.
task.wait(3600)
store:SetAsync("key", "e")
task.wait(31 * 86400)
assert(history() == "e")

print("done")
