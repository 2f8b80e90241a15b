-- A wrong fix: removed keys are listed too.
local DataStoreService = game:GetService("DataStoreService")

function _G.allHouses()
	local options = Instance.new("DataStoreOptions")
	options.AllScopes = true
	local store = DataStoreService:GetDataStore("Houses", "", options)
	local pages = store:ListKeysAsync()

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
