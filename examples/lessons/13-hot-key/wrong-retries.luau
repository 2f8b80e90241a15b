-- A wrong fix: the key is as hot as before.
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("Contest")

local function keyOf(userId)
	return "Entries"
end

function _G.submit(userId, entry)
	local function add(entries)
		entries = entries or {}
		entries[tostring(userId)] = entry
		return entries
	end
	while not pcall(store.UpdateAsync, store, keyOf(userId), add) do
		task.wait(20)
	end
	return true
end

function _G.loadEntry(userId)
	local entries = store:GetAsync(keyOf(userId)) or {}
	return entries[tostring(userId)]
end
