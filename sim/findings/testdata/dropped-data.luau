local store = game:GetService("DataStoreService"):GetDataStore("Data")
local MemoryStoreService = game:GetService("MemoryStoreService")
local map = MemoryStoreService:GetHashMap("Map")

pcall(function()
	store:SetAsync("Mixed", { Bag = { "sword", Gold = 5 } }) -- want: dropped-data value.Bag.Gold is not saved
	store:SetAsync("Sparse", { { 1, 2, [10] = 3 } }) -- want: dropped-data value[1][10] is not saved
	store:UpdateAsync("Ids", function() -- want: dropped-data value["my pets"][1001] is saved
		return { ["my pets"] = { [1001] = true } }
	end)
	map:SetAsync("Mixed", { 1, [true] = 2 }, 60) -- want: dropped-data value[true] is not saved
end)
