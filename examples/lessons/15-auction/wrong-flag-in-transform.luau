-- A wrong fix: the first run of the transform sets a flag, although its write loses.
local MemoryStoreService = game:GetService("MemoryStoreService")
local auctions = MemoryStoreService:GetSortedMap("Auctions")

local EXPIRATION = 15 * 60

function _G.bid(item, userId, amount)
	local leading = false
	auctions:UpdateAsync(item, function(highest)
		if highest and highest.Amount >= amount then
			return nil
		end
		leading = true
		return { UserId = userId, Amount = amount }
	end, EXPIRATION)
	return leading
end
