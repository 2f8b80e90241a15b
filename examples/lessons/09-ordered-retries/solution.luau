-- sandstore: faults=chaos
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("Checkpoints")

local unsaved = {} -- by key; a key is here for as long as its loop runs

function _G.save(key, value)
	local writing = unsaved[key] ~= nil
	unsaved[key] = { value = value }
	if writing then
		return
	end

	local delay = 1
	while unsaved[key] do
		local newest = unsaved[key]
		if not pcall(store.SetAsync, store, key, newest.value) then
			task.wait(delay * (0.5 + math.random()))
			delay = math.min(delay * 2, 16)
		elseif unsaved[key] == newest then
			unsaved[key] = nil
		end
	end
end

-- A demonstration for Run. Check skips it.
task.wait()
if _G.checking then
	return
end
for userId = 1, 8 do
	for stage = 1, 4 do
		task.spawn(_G.save, `User_{userId}`, stage)
		task.wait(0.5)
	end
end
task.wait(120)
for userId = 1, 8 do
	local ok, stage
	repeat ok, stage = pcall(store.GetAsync, store, `User_{userId}`) until ok
	print(`User {userId} reached stage 4, and the store says {stage}`)
end
