-- test: for=1s
local store = game:GetService("DataStoreService"):GetDataStore("Data")

-- This is more than the budget, so the last are still queued at the end.
for userId = 1001, 1150 do
	task.spawn(function()
		pcall(store.SetAsync, store, userId, 1) -- want: unsaved-at-shutdown never reached
	end)
end
