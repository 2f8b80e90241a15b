-- A wrong fix: the keys are saved as strings, and never turned back.
local DataStoreService = game:GetService("DataStoreService")
local HttpService = game:GetService("HttpService")
local store = DataStoreService:GetDataStore("PlayerData")

local function withKeys(convert, original)
	local copy = {}
	for key, value in original do
		copy[convert(key)] = value
	end
	return copy
end

function _G.save(userId, profile)
	store:SetAsync(`User_{userId}`, {
		Slots = withKeys(tostring, profile.Slots),
		Friends = withKeys(tostring, profile.Friends),
	})
end

function _G.load(userId)
	local saved = store:GetAsync(`User_{userId}`)
	return saved
end
