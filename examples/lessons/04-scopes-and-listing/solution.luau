-- sandstore: silence=no-pcall
local DataStoreService = game:GetService("DataStoreService")

function _G.allHouses()
	local options = Instance.new("DataStoreOptions")
	options.AllScopes = true
	local store = DataStoreService:GetDataStore("Houses", "", options)
	local pages = store:ListKeysAsync(nil, nil, nil, true)

	local keys = {}
	while true do
		for _, item in pages:GetCurrentPage() do
			table.insert(keys, item.KeyName)
		end
		if pages.IsFinished then
			return keys
		end
		pages:AdvanceToNextPageAsync()
	end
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
