local function raises(expected: string, f, ...)
	local ok, message = pcall(f, ...)
	assert(not ok and message == expected, `expected "{expected}", got "{message}"`)
end

local service = game:GetService("DataStoreService")
service:GetDataStore("Inventory"):SetAsync("User_1", "plain")
service:GetDataStore("Inventory", "gold"):SetAsync("User_1", "gilded")
assert(service:GetDataStore("Inventory", "silver"):GetAsync("User_1") == nil)
assert(service:GetOrderedDataStore("Inventory"):GetAsync("User_1") == nil)

local options = Instance.new("DataStoreOptions")
options.AllScopes = true
options:SetExperimentalFeatures({ v2 = true })
raises("DataStore scope should be an empty string when allScopes is set to true", service.GetDataStore, service, "Inventory", "gold", options)
local all = service:GetDataStore("Inventory", "", options)
raises("518: Invalid key format with allScopes = true.", all.SetAsync, all, "User_2", 1)

local found = {}
for _, key in all:ListKeysAsync():GetCurrentPage() do
	table.insert(found, `{key.KeyName}={all:GetAsync(key.KeyName)}`)
end
assert(table.concat(found, " ") == "global/User_1=plain gold/User_1=gilded")
all:SetAsync("gold/User_2", 2)
assert(service:GetDataStore("Inventory", "gold"):GetAsync("User_2") == 2)

print("done")
