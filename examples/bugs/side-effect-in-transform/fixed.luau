-- FIX: the transform only computes the new value. The sword follows from what was really stored.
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
		local ok, owners = pcall(store.UpdateAsync, store, "GoldenSword", function(owners)
			owners = owners or {}
			if #owners < EDITION_SIZE and not table.find(owners, userId) then
				table.insert(owners, userId)
			end
			return owners
		end)
		if ok then
			swords[userId] = if table.find(owners, userId) then 1 else nil
			return
		end
		task.wait(delay * (0.5 + math.random()))
		delay = math.min(delay * 2, 16)
	end
end
