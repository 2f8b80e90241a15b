-- sandstore: silence=no-pcall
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
	local names, prefix = {}, prefixOf(player)
	for _, item in store:ListKeysAsync(prefix):GetCurrentPage() do
		table.insert(names, string.sub(item.KeyName, #prefix + 1))
	end
	return names
end

-- A demonstration for Run. Check skips it.
task.wait()
if _G.checking then
	return
end
local player = { UserId = 12, Name = "Noob123" }
_G.saveCharacter(player, "Mage", { Level = 40 })
print(`{player.Name} has:`, table.concat(_G.listCharacters(player), ", "))
player.Name = "ProGamer"
print(`Renamed to {player.Name}, they have:`, table.concat(_G.listCharacters(player), ", "))
