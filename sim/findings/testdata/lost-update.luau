-- test: servers=2
local store = game:GetService("DataStoreService"):GetDataStore("Data")
local _, turn = pcall(store.IncrementAsync, store, "Turn")

pcall(function()
	local coins = store:GetAsync("Coins") or 0
	local gems = store:GetAsync("Gems") or 0
	task.wait(5 * turn)
	store:SetAsync("Coins", coins + turn) -- want: lost-update
	store:UpdateAsync("Gems", function(old) -- want: lost-update
		return gems + turn
	end)
end)
