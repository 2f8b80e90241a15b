-- A wrong fix: an outage of the cache breaks the game.
local MemoryStoreService = game:GetService("MemoryStoreService")
local cache = MemoryStoreService:GetHashMap("Cards")

local EXPIRATION = 60

-- Stands for slow work. Check replaces it.
function _G.buildCard(userId)
	task.wait(1)
	return string.rep("#", 4000) .. userId
end

function _G.getCard(userId)
	local key = `User_{userId}`
	local card = cache:GetAsync(key)
	if not card then
		card = _G.buildCard(userId)
		cache:SetAsync(key, card, EXPIRATION)
	end
	return card
end
