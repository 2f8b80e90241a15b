-- BUG: each save retries by itself, so an old one can land after a newer one.
local DataStoreService = game:GetService("DataStoreService")

local store = DataStoreService:GetDataStore("Checkpoints")
local saving = 0

local function write(key, stage)
	saving += 1
	local delay = 1
	while not pcall(store.SetAsync, store, key, stage) do
		task.wait(delay * (0.5 + math.random()))
		delay = math.min(delay * 2, 16)
	end
	saving -= 1
end

function _G.reachCheckpoint(userId, stage)
	task.spawn(write, `User_{userId}`, stage)
end

game:BindToClose(function()
	while saving > 0 do
		task.wait(0.1)
	end
end)
