-- FIX: one writer for each key, which always sends the newest value.
local DataStoreService = game:GetService("DataStoreService")

local store = DataStoreService:GetDataStore("Checkpoints")
local unsaved = {} -- by key; a key is here for as long as its writer runs

local function write(key)
	local delay = 1
	while unsaved[key] do
		local stage = unsaved[key]
		if not pcall(store.SetAsync, store, key, stage) then
			task.wait(delay * (0.5 + math.random()))
			delay = math.min(delay * 2, 16)
		elseif unsaved[key] == stage then
			unsaved[key] = nil
		end
	end
end

function _G.reachCheckpoint(userId, stage)
	local key = `User_{userId}`
	local writing = unsaved[key] ~= nil
	unsaved[key] = stage
	if not writing then
		task.spawn(write, key)
	end
end

game:BindToClose(function()
	while next(unsaved) do
		task.wait(0.1)
	end
end)
