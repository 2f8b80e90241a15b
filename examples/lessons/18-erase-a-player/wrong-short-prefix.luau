-- A wrong fix: erasing user 12 also erases user 123.
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("PlayerData")
local times = DataStoreService:GetOrderedDataStore("BestTimes")

local function removeAll(userId)
	local pages = store:ListKeysAsync(`User_{userId}`, nil, nil, true)
	while true do
		for _, item in pages:GetCurrentPage() do
			store:RemoveAsync(item.KeyName)
		end
		if pages.IsFinished then
			break
		end
		pages:AdvanceToNextPageAsync()
	end
	store:RemoveAsync(`User_{userId}`)
	times:RemoveAsync(tostring(userId))
end

function _G.erase(userId)
	return (pcall(removeAll, userId))
end
