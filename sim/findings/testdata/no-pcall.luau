local store = game:GetService("DataStoreService"):GetDataStore("Data")

for _ = 1, 3 do
	store:SetAsync("Coins", 1) -- want: no-pcall
end
pcall(task.spawn, function()
	store:GetAsync("Gems") -- want: no-pcall
end)
