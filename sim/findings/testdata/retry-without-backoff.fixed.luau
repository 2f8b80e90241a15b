-- test: fail=GetAsync:6 fail=UpdateAsync:6 fail=SetAsync:6
local store = game:GetService("DataStoreService"):GetDataStore("Data")

local pause = 0.25
while not pcall(store.GetAsync, store, "Coins") do
	task.wait(pause)
	pause *= 2
end

-- These fail one after the other, and neither is a retry.
for userId = 1, 6 do
	pcall(store.UpdateAsync, store, `User_{userId}`, tostring)
end
for _ = 1, 7 do
	pcall(store.SetAsync, store, "Autosave", 1)
	task.wait(60)
end
