-- sandstore: servers=2 silence=no-pcall
local MemoryStoreService = game:GetService("MemoryStoreService")
local auctions = MemoryStoreService:GetSortedMap("Auctions")

local EXPIRATION = 3_888_000

function _G.bid(item, userId, amount)
	local highest = auctions:GetAsync(item)
	if highest and highest.Amount >= amount then
		return false
	end
	auctions:SetAsync(item, { UserId = userId, Amount = amount }, EXPIRATION)
	return true
end

-- A demonstration for Run. Check skips it.
task.wait()
if _G.checking then
	return
end
local item, userId = `Crown_{os.time()}`, math.random(1000) -- a new auction for each run
print(`User {userId} bids 100, and is told:`, if _G.bid(item, userId, 100) then "you lead" else "too low")
task.wait(1)
print(`The highest bidder is user {auctions:GetAsync(item).UserId}`)
