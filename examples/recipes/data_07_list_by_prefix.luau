-- List keys by prefix
-- Keys that begin alike can be listed together, a page at a time.
-- sandstore-ignore-file: no-pcall for brevity; a game needs pcall
local DataStoreService = game:GetService("DataStoreService")
local characters = DataStoreService:GetDataStore("Characters")

for _, key in { "User_1/Archer", "User_1/Bard", "User_1/Cleric", "User_12/Druid" } do
	characters:SetAsync(key, { Level = 1 })
end

-- End the prefix with the separator: "User_1" alone would match User_12 too.
local pages = characters:ListKeysAsync("User_1/", 2)
for number = 1, math.huge do
	for _, key in pages:GetCurrentPage() do
		print(`page {number}: {key.KeyName}`)
	end
	if pages.IsFinished then
		break
	end
	pages:AdvanceToNextPageAsync() -- each page spends from the small list budget
end

-- Stores are listed the same way.
for _, store in DataStoreService:ListDataStoresAsync("Char"):GetCurrentPage() do
	print("store:", store.DataStoreName)
end
