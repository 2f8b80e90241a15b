-- Remove a key
-- RemoveAsync returns what the key held, and leaves a tombstone as its newest
-- version. The older versions stay readable for 30 days.
-- sandstore-ignore-file: no-pcall for brevity; a game needs pcall
local DataStoreService = game:GetService("DataStoreService")
local pets = DataStoreService:GetDataStore("Pets")

local version = pets:SetAsync("User_1", "Biscuit")

local ok, removed = pcall(pets.RemoveAsync, pets, "User_1")
if ok then
	print("removed:", removed)
end

print("the key now holds:", (pets:GetAsync("User_1")))
print("its old version holds:", (pets:GetVersionAsync("User_1", version)))
