-- A wrong fix: only the first page is read.
local DataStoreService = game:GetService("DataStoreService")

function _G.allHouses()
	local options = Instance.new("DataStoreOptions")
	options.AllScopes = true
	local store = DataStoreService:GetDataStore("Houses", "", options)
	local pages = store:ListKeysAsync(nil, nil, nil, true)

	local keys = {}
	for _, item in pages:GetCurrentPage() do
		table.insert(keys, item.KeyName)
	end
	return keys
end
