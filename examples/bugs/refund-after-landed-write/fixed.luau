-- FIX: each gift has an id, so sending it again is safe. Only a definite refusal is refunded.
local DataStoreService = game:GetService("DataStoreService")
local HttpService = game:GetService("HttpService")

local MAILBOX_SIZE = 4

local mailboxes = DataStoreService:GetDataStore("Mailboxes")
local wallets = {} -- the coins of this server's players, by user id
_G.wallets = wallets

-- An opened gift must stay in the mailbox, marked as opened, for as long as a sender may retry.
local function holds(gifts, id)
	for _, gift in gifts do
		if gift.Id == id then
			return true
		end
	end
	return false
end

local function deliver(toId, gift)
	gift.Id = HttpService:GenerateGUID(false)
	local delay = 1
	while true do
		-- The transform never cancels: it could do so on a cached copy, which proves nothing.
		local ok, mailbox = pcall(mailboxes.UpdateAsync, mailboxes, `User_{toId}`, function(gifts)
			gifts = gifts or {}
			if #gifts < MAILBOX_SIZE and not holds(gifts, gift.Id) then
				table.insert(gifts, gift)
			end
			return gifts
		end)
		if ok then
			return holds(mailbox, gift.Id)
		end
		task.wait(delay * (0.5 + math.random()))
		delay = math.min(delay * 2, 16)
	end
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
