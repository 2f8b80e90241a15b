-- A wrong fix: longer waits make it even likelier that an old value lands last.
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("Checkpoints")

function _G.save(key, value)
	local delay = 1
	while not pcall(store.SetAsync, store, key, value) do
		task.wait(delay * (0.5 + math.random()))
		delay = math.min(delay * 2, 16)
	end
end
