-- sandstore: silence=no-pcall
local DataStoreService = game:GetService("DataStoreService")

local function storeOf(player)
	return DataStoreService:GetDataStore(player.Name)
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
