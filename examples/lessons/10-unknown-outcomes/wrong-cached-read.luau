-- A wrong fix: the read that should settle it is answered by the cache.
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
	if ok then
		return true
	end

	local delay = 1
	while true do
		local read, gifts = pcall(store.GetAsync, store, key)
		if read then
			return table.find(gifts or {}, giftId) ~= nil
		end
		task.wait(delay * (0.5 + math.random()))
		delay = math.min(delay * 2, 16)
	end
end
