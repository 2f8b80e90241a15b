-- A wrong fix: the order is right, but the service is hammered.
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("Checkpoints")

local unsaved = {} -- by key; a key is here for as long as its loop runs

function _G.save(key, value)
	local writing = unsaved[key] ~= nil
	unsaved[key] = { value = value }
	if writing then
		return
	end

	while unsaved[key] do
		local newest = unsaved[key]
		if not pcall(store.SetAsync, store, key, newest.value) then
			task.wait(1)
		elseif unsaved[key] == newest then
			unsaved[key] = nil
		end
	end
end
