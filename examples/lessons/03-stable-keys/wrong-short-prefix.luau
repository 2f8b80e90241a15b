-- A wrong fix: the prefix of user 1 also matches user 12.
local DataStoreService = game:GetService("DataStoreService")

local store = DataStoreService:GetDataStore("PlayerData")

local function prefixOf(player)
	return `User_{player.UserId}/Character/`
end

function _G.saveCharacter(player, name, character)
	store:SetAsync(prefixOf(player) .. name, character)
end

function _G.loadCharacter(player, name)
	return (store:GetAsync(prefixOf(player) .. name))
end

function _G.listCharacters(player)
	local names = {}
	for _, item in store:ListKeysAsync(`User_{player.UserId}`):GetCurrentPage() do
		table.insert(names, string.match(item.KeyName, "[^/]+$"))
	end
	return names
end
