local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("Contest")

local function keyOf(userId)
	return `Entries_{userId % 8}`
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

-- A demonstration for Run. Check skips it.
task.wait()
if _G.checking then
	return
end
local accepted = 0
for userId = 1, 32 do
	accepted += if _G.submit(userId, string.rep("#", 10_000)) then 1 else 0
end
print(`{accepted} of 32 entries were accepted.`)
