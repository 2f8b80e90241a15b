-- A wrong fix: JSONEncode loses just what the store would.
local DataStoreService = game:GetService("DataStoreService")
local HttpService = game:GetService("HttpService")
local store = DataStoreService:GetDataStore("PlayerData")

function _G.save(userId, profile)
	store:SetAsync(`User_{userId}`, HttpService:JSONEncode(profile))
end

function _G.load(userId)
	local saved = store:GetAsync(`User_{userId}`)
	return saved and HttpService:JSONDecode(saved)
end
