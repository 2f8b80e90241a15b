-- sandstore: for=4h silence=no-pcall
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("PlayerData")

function _G.restore(userId, time)
	local key = `User_{userId}`
	local version = store:ListVersionsAsync(key):GetCurrentPage()[1]
	if not version then
		return false
	end

	local value = store:GetVersionAsync(key, version.Version)
	store:SetAsync(key, value)
	return true
end

-- A demonstration for Run. Check skips it.
task.wait()
if _G.checking then
	return
end
for level = 10, 30, 10 do
	store:SetAsync("User_1", { Level = level }, { 1 })
	task.wait(3600)
end
local published = DateTime.now().UnixTimestampMillis
task.wait(60)
store:SetAsync("User_1", { Level = 0 }, { 1 })
_G.restore(1, published)
local profile, info = store:GetAsync("User_1")
print(`Before the bad update: level 30, user ids [1]. Restored: level {profile.Level}, user ids [{table.concat(info:GetUserIds(), ", ")}].`)
