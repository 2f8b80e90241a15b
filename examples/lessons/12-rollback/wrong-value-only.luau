-- A wrong fix: the user ids and metadata are cleared.
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("PlayerData")

function _G.restore(userId, time)
	local key = `User_{userId}`
	local version = store:ListVersionsAsync(key, Enum.SortDirection.Descending, nil, time):GetCurrentPage()[1]
	if not version then
		return false
	end

	local value = store:GetVersionAsync(key, version.Version)
	store:SetAsync(key, value)
	return true
end
