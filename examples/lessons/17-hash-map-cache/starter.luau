-- sandstore: players=0 silence=no-pcall
local MemoryStoreService = game:GetService("MemoryStoreService")
local cache = MemoryStoreService:GetHashMap("Cards")

local EXPIRATION = 24 * 3600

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

-- A demonstration for Run. Check skips it.
task.wait()
if _G.checking then
	return
end
for userId = 1, 20 do
	cache:RemoveAsync(`User_{userId}`) -- left by an earlier run
end
for userId = 1, 20 do
	local ok, problem = pcall(_G.getCard, userId)
	print(`Card {userId}:`, if not ok then problem elseif cache:GetAsync(`User_{userId}`) then "cached" else "NOT cached")
	task.wait(9)
end
