-- sandstore: faults=chaos
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("Coins")

function _G.saveCoins(userId, coins)
	store:SetAsync(`User_{userId}`, coins)
	return true
end

-- A demonstration for Run. Check skips it.
task.wait()
if _G.checking then
	return
end
for userId = 1, 12 do
	local survived, result = pcall(_G.saveCoins, userId, 50)
	print(`User {userId}:`, if survived then `saveCoins returned {result}` else `saveCoins CRASHED with {result}`)
end
