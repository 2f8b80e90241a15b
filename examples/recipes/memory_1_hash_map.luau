-- A hash map as a cache
-- Servers share a hash map, it is quicker than a data store, and its items expire.
-- sandstore-ignore-file: no-pcall for brevity; a game needs pcall
local DataStoreService = game:GetService("DataStoreService")
local MemoryStoreService = game:GetService("MemoryStoreService")
local catalog = DataStoreService:GetDataStore("Catalog")
local cache = MemoryStoreService:GetHashMap("PriceCache")

catalog:SetAsync("Rope", 15)
catalog:SetAsync("Torch", 40)

local function price(item: string): (number, string)
	local ok, cached = pcall(cache.GetAsync, cache, item)
	if ok and cached then
		return cached, "from the cache"
	end
	local stored = catalog:GetAsync(item)
	pcall(cache.SetAsync, cache, item, stored, 30) -- a cache may fail without harm
	return stored, "from the data store"
end

print("Rope", price("Rope"))
print("Rope", price("Rope"))
task.wait(31)
print("Rope", price("Rope"))
print("Torch", price("Torch"))

-- A listing has no order, and a page can be empty before the last.
local listed = {}
local pages = cache:ListItemsAsync(50)
while true do
	for _, item in pages:GetCurrentPage() do
		table.insert(listed, `{item.key}={item.value}`)
	end
	if pages.IsFinished then
		break
	end
	pages:AdvanceToNextPageAsync()
end
table.sort(listed)
print("cached:", table.concat(listed, " "))
