-- Revert a key to an earlier time
-- sandstore: for=3h
-- A key keeps one version for each UTC hour in which it was written.
-- sandstore-ignore-file: no-pcall for brevity; a game needs pcall
local DataStoreService = game:GetService("DataStoreService")
local vaults = DataStoreService:GetDataStore("Vaults")

vaults:SetAsync("User_1", { Gems = 120 }, { 1 })
task.wait(3600)
local lastGoodMoment = DateTime.now().UnixTimestampMillis
task.wait(3600)
vaults:SetAsync("User_1", { Gems = 0 }, { 1 }) -- a bug strikes
print("after the bug:", vaults:GetAsync("User_1").Gems)

-- Newest first and no later than that moment: the first entry is the one.
local versions = vaults:ListVersionsAsync("User_1", Enum.SortDirection.Descending, nil, lastGoodMoment)
local wanted = versions:GetCurrentPage()[1]
local value, info = vaults:GetVersionAsync("User_1", wanted.Version)

-- Reverting is writing it again, with its user ids and metadata.
local options = Instance.new("DataStoreSetOptions")
options:SetMetadata(info:GetMetadata())
vaults:SetAsync("User_1", value, info:GetUserIds(), options)
print("after reverting:", vaults:GetAsync("User_1").Gems)

-- GetVersionAtTimeAsync finds and reads a version in one request.
print("at that moment:", vaults:GetVersionAtTimeAsync("User_1", lastGoodMoment).Gems)
