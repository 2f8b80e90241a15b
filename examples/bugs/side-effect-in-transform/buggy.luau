-- BUG: the transform hands out the sword, but it can run several times, and its write can lose.
local DataStoreService = game:GetService("DataStoreService")

local EDITION_SIZE = 3

local store = DataStoreService:GetDataStore("LimitedItems")
local swords = {} -- how many each of this server's players holds, by user id
_G.swords = swords

function _G.claimSword(userId)
	if swords[userId] then
		return
	end
	local delay = 1
	while true do
		local ok = pcall(store.UpdateAsync, store, "GoldenSword", function(owners)
			owners = owners or {}
			if #owners < EDITION_SIZE and not table.find(owners, userId) then
				table.insert(owners, userId)
				swords[userId] = (swords[userId] or 0) + 1
			end
			return owners
		end)
		if ok then
			return
		end
		task.wait(delay * (0.5 + math.random()))
		delay = math.min(delay * 2, 16)
	end
end
