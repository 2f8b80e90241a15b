-- sandstore: faults=chaos
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("Checkpoints")

function _G.save(key, value)
	while not pcall(store.SetAsync, store, key, value) do
		task.wait(1)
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
