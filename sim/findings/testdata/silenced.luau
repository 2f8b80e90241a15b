-- sandstore-ignore-file: non-json-number
local store = game:GetService("DataStoreService"):GetDataStore("Data")

store:SetAsync("A", math.huge) -- sandstore-ignore: no-pcall
store:SetAsync("B", math.huge) -- want: no-pcall
-- sandstore-ignore: dropped-data, no-pcall because this is a test
store:SetAsync("C", { [5] = 1 })
-- sandstore-ignore: dropped-data
-- sandstore-ignore: no-pcall
store:UpdateAsync("D", function()
	return { [5] = 1 }
end)
-- sandstore-ignore: dropped-data
store:SetAsync("E", { [5] = 1 }) -- want: no-pcall
