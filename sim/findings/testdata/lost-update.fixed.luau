-- test: servers=2
local store = game:GetService("DataStoreService"):GetDataStore("Data")
local _, turn = pcall(store.IncrementAsync, store, "Turn")
local MemoryStoreService = game:GetService("MemoryStoreService")

pcall(function()
	local cache = MemoryStoreService:GetHashMap("Cache")
	for _, key in { "Coins", "Same", "Reread" } do
		store:GetAsync(key)
	end
	cache:GetAsync("Filled")
	task.wait(10 * turn)
	store:UpdateAsync("Coins", function(coins)
		return (coins or 0) + turn
	end)
	store:SetAsync("NeverRead", turn)
	store:SetAsync("Same", "default")
	store:SetAsync("Reread", (store:GetAsync("Reread") or 0) + turn)
	cache:SetAsync("Filled", turn, 60)
end)
