-- A wrong fix: the id is stable, but there is still a store for each player.
local DataStoreService = game:GetService("DataStoreService")

local function storeOf(player)
	return DataStoreService:GetDataStore(`User_{player.UserId}`)
end

function _G.saveCharacter(player, name, character)
	storeOf(player):SetAsync(name, character)
end

function _G.loadCharacter(player, name)
	return (storeOf(player):GetAsync(name))
end

function _G.listCharacters(player)
	local names = {}
	for _, item in storeOf(player):ListKeysAsync():GetCurrentPage() do
		table.insert(names, item.KeyName)
	end
	return names
end
