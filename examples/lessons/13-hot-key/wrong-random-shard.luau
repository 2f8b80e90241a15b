-- A wrong fix: a reader cannot know which shard the writer drew.
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("Contest")

local function keyOf(userId)
	return `Entries_{math.random(8)}`
end

function _G.submit(userId, entry)
	return pcall(store.UpdateAsync, store, keyOf(userId), function(entries)
		entries = entries or {}
		entries[tostring(userId)] = entry
		return entries
	end)
end

function _G.loadEntry(userId)
	local entries = store:GetAsync(keyOf(userId)) or {}
	return entries[tostring(userId)]
end
