local store = game:GetService("DataStoreService"):GetDataStore("Data")
local MemoryStoreService = game:GetService("MemoryStoreService")
local map = MemoryStoreService:GetHashMap("Map")

pcall(function()
	local emptied = { 1, 2, 3, Gone = true }
	emptied.Gone, emptied[3] = nil, nil
	store:SetAsync("Mixed", { Bag = { Items = emptied, Gold = 5 }, Empty = {} })
	store:SetAsync("Ids", setmetatable({ ["1001"] = true }, {}))
	game:GetService("HttpService"):JSONEncode({ 1, Preview = true })
	map:SetAsync("List", table.create(3, 1), 60)
end)
