-- A wrong fix: a write that had landed is made again.
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("Mailboxes")

function _G.deliver(userId, giftId)
	local key = `User_{userId}`
	local function add(gifts)
		gifts = gifts or {}
		table.insert(gifts, giftId)
		return gifts
	end
	local ok = pcall(store.UpdateAsync, store, key, add)
	return ok or (pcall(store.UpdateAsync, store, key, add))
end
