-- Metadata and user ids
-- User ids say whose data a key holds. Metadata is a small table of your own.
-- sandstore-ignore-file: no-pcall for brevity; a game needs pcall
-- sandstore-ignore-file: metadata-cleared because that is shown here
local DataStoreService = game:GetService("DataStoreService")
local houses = DataStoreService:GetDataStore("Houses")

local options = Instance.new("DataStoreSetOptions")
options:SetMetadata({ Schema = 2 })

local function describe(label: string, info: DataStoreKeyInfo)
	print(`{label}: {#info:GetUserIds()} user ids, schema {info:GetMetadata().Schema}`)
end

houses:SetAsync("House_1", { Rooms = 3 }, { 1, 2 }, options)
describe("as saved", select(2, houses:GetAsync("House_1")))

-- Every write replaces both, so a write that leaves them out erases them.
local _, info = houses:UpdateAsync("House_1", function(house)
	return house
end)
describe("left out", info)

-- To keep them, a transform returns them after the value.
houses:SetAsync("House_1", { Rooms = 3 }, { 1, 2 }, options)
_, info = houses:UpdateAsync("House_1", function(house, current)
	house.Rooms += 1
	return house, current:GetUserIds(), current:GetMetadata()
end)
describe("passed on", info)
