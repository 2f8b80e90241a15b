local store = game:GetService("DataStoreService"):GetDataStore("Data")
local options = Instance.new("DataStoreSetOptions")
options:SetMetadata({ Schema = 2 })

pcall(function()
	store:SetAsync("House", 1, { 1 }, options)
	store:SetAsync("House", 2, { 1 }) -- want: metadata-cleared erased the metadata of
	store:IncrementAsync("House") -- want: metadata-cleared erased the user ids of
	store:SetAsync("House", 1, { 1 }, options)
	store:UpdateAsync("House", function(rooms) -- want: metadata-cleared user ids and metadata
		return rooms + 1
	end)
end)
