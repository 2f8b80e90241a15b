-- A wrong fix: the bids are right, but they fill the memory for 45 days.
local MemoryStoreService = game:GetService("MemoryStoreService")
local auctions = MemoryStoreService:GetSortedMap("Auctions")

local EXPIRATION = 3_888_000

function _G.bid(item, userId, amount)
	local stored = auctions:UpdateAsync(item, function(highest)
		if highest and highest.Amount >= amount then
			return nil
		end
		return { UserId = userId, Amount = amount }
	end, EXPIRATION)
	return stored ~= nil
end
