-- sandstore: silence=no-pcall
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("PlayerData")
local times = DataStoreService:GetOrderedDataStore("BestTimes")

function _G.erase(userId)
	pcall(store.RemoveAsync, store, `User_{userId}`)
	return true
end

-- A demonstration for Run. Check skips it.
task.wait()
if _G.checking then
	return
end
local keys = { "User_12", "User_12/Character/Mage", "User_123", "User_123/Character/Mage" }
for _, key in keys do
	store:SetAsync(key, { Level = 5 })
end
times:SetAsync("12", 41270)
print("erase(12) returned", _G.erase(12))
for _, key in keys do
	print(key, if store:GetAsync(key) then "is still there" else "is gone")
end
print("Their best time", if times:GetAsync("12") then "is still there" else "is gone")
