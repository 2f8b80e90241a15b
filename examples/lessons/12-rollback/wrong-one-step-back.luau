-- A wrong fix: the version before the newest may be damaged too.
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("PlayerData")

function _G.restore(userId, time)
	local key = `User_{userId}`
	local version = store:ListVersionsAsync(key, Enum.SortDirection.Descending):GetCurrentPage()[2]
	if not version then
		return false
	end

	local value = store:GetVersionAsync(key, version.Version)
	store:SetAsync(key, value)
	return true
end
