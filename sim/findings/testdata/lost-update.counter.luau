-- test: servers=2
-- Both servers read nothing and write 1, so a visit is lost although the values are equal.
local store = game:GetService("DataStoreService"):GetDataStore("Stats")

pcall(function()
	local visits = store:GetAsync("Visits") or 0
	task.wait(1)
	store:SetAsync("Visits", visits + 1) -- want: lost-update
end)
