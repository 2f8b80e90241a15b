-- A wrong fix: nothing stays long enough to be shared.
local MemoryStoreService = game:GetService("MemoryStoreService")
local cache = MemoryStoreService:GetHashMap("Cards")

local EXPIRATION = 1

-- Stands for slow work. Check replaces it.
function _G.buildCard(userId)
	task.wait(1)
	return string.rep("#", 4000) .. userId
end

function _G.getCard(userId)
	local key = `User_{userId}`
	local ok, card = pcall(cache.GetAsync, cache, key)
	if not ok or not card then
		card = _G.buildCard(userId)
		pcall(cache.SetAsync, cache, key, card, EXPIRATION)
	end
	return card
end
