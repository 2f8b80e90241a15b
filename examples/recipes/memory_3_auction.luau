-- An auction bid that aborts
-- UpdateAsync judges a bid against the latest one, whichever server made it.
-- sandstore-ignore-file: no-pcall for brevity; a game needs pcall
local MemoryStoreService = game:GetService("MemoryStoreService")
local auctions = MemoryStoreService:GetSortedMap("Auctions")

auctions:SetAsync("GoldenOar", { Bidder = "nobody" }, 600, 0)

local function bid(bidder: string, amount: number)
	local ok, accepted = pcall(auctions.UpdateAsync, auctions, "GoldenOar", function(lot, highest)
		if lot == nil or amount <= highest then
			return nil -- aborts: nothing is written
		end
		return { Bidder = bidder }, amount -- the bid is the sort key
	end, 600)
	if ok then
		print(`{bidder} bids {amount}: {if accepted then "accepted" else "too low"}`)
	else
		warn(accepted)
	end
end

bid("Ada", 50)
bid("Bo", 40)
bid("Cy", 75)

local lot, highest = auctions:GetAsync("GoldenOar")
print(`{lot.Bidder} leads with {highest}`)
