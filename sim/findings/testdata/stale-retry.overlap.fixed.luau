local store = game:GetService("DataStoreService"):GetDataStore("Data")

local coins = 0
for _ = 1, 4 do
	coins += 1
	task.spawn(pcall, store.SetAsync, store, "Same", "value")
	task.spawn(pcall, store.UpdateAsync, store, "Coins", function()
		return coins
	end)
end
