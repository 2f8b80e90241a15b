-- Scopes and AllScopes
-- A scope divides a store: the same key is a different key in each scope.
-- sandstore-ignore-file: no-pcall for brevity; a game needs pcall
local DataStoreService = game:GetService("DataStoreService")

DataStoreService:GetDataStore("Badges"):SetAsync("User_1", "founder") -- the scope "global"
DataStoreService:GetDataStore("Badges", "winter"):SetAsync("User_1", "snowball")
DataStoreService:GetDataStore("Badges", "summer"):SetAsync("User_1", "sandcastle")

-- With AllScopes the scope argument is empty, and keys read "scope/key".
local options = Instance.new("DataStoreOptions")
options.AllScopes = true
local everything = DataStoreService:GetDataStore("Badges", "", options)

for _, key in everything:ListKeysAsync():GetCurrentPage() do
	print(key.KeyName, (everything:GetAsync(key.KeyName)))
end
