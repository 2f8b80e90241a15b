-- sandstore: faults=chaos silence=save-per-change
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
	return ok
end

-- A demonstration for Run. Check skips it.
task.wait()
if _G.checking then
	return
end
repeat until pcall(store.SetAsync, store, "User_1", {})
local paid = 0
for n = 1, 20 do
	paid += if _G.deliver(1, `gift-{n}`) then 1 else 0
end
task.wait(5)
local ok, gifts
repeat ok, gifts = pcall(store.GetAsync, store, "User_1") until ok
print(`Of 20 gifts, {20 - paid} were refunded and {paid} paid for. The mailbox holds {#gifts}.`)
