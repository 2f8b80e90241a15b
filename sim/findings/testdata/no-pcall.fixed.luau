local store = game:GetService("DataStoreService"):GetDataStore("Data")

local function save()
	store:SetAsync("Coins", 1)
end

pcall(save)
xpcall(save, warn)
pcall(store.GetAsync, store, "Gems")
store:OnUpdate("Gems", print)
