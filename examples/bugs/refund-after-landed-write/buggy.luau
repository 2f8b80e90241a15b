-- BUG: a write that reports an error may still have landed. Refunding it makes coins out of nothing.
local DataStoreService = game:GetService("DataStoreService")

local MAILBOX_SIZE = 4

local mailboxes = DataStoreService:GetDataStore("Mailboxes")
local wallets = {} -- the coins of this server's players, by user id
_G.wallets = wallets

local function deliver(toId, gift)
	local ok, mailbox = pcall(mailboxes.UpdateAsync, mailboxes, `User_{toId}`, function(gifts)
		gifts = gifts or {}
		if #gifts >= MAILBOX_SIZE then
			return nil
		end
		table.insert(gifts, gift)
		return gifts
	end)
	return ok and mailbox ~= nil
end

function _G.sendGift(fromId, toId, coins)
	if wallets[fromId] < coins then
		return false
	end
	wallets[fromId] -= coins
	local delivered = deliver(toId, { From = fromId, Coins = coins })
	if not delivered then
		wallets[fromId] += coins
	end
	return delivered
end
