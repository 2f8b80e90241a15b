-- sandstore: silence=no-pcall
local DataStoreService = game:GetService("DataStoreService")

function _G.allHouses()
	local store = DataStoreService:GetDataStore("Houses")
	local pages = store:ListKeysAsync()

	local keys = {}
	for _, item in pages:GetCurrentPage() do
		table.insert(keys, item.KeyName)
	end
	return keys
end

-- A demonstration for Run. Check skips it.
task.wait()
if _G.checking then
	return
end
for _, town in { "Harbor", "Summit" } do
	for plot = 1, 3 do
		DataStoreService:GetDataStore("Houses", town):SetAsync(`Plot_{plot}`, { Rooms = plot })
	end
end
DataStoreService:GetDataStore("Houses", "Harbor"):RemoveAsync("Plot_2")
local houses = _G.allHouses()
print(`Five houses stand. allHouses found {#houses}:`, table.concat(houses, ", "))
