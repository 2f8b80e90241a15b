-- sandstore: faults=chaos
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("Coins")

function _G.saveCoins(userId, coins)
	local ok, problem = pcall(function()
		store:SetAsync(`User_{userId}`, coins)
	end)
	if not ok then
		warn(`Could not save user {userId}: {problem}`)
	end
	return ok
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
