-- A wrong fix: a new player is taken for a failed load.
local DataStoreService = game:GetService("DataStoreService")
local Players = game:GetService("Players")

local store = DataStoreService:GetDataStore("PlayerData")
local profiles = {}

local function load(player)
	local ok, saved = pcall(store.GetAsync, store, `User_{player.UserId}`)
	if not ok or saved == nil then
		return
	end
	saved.Visits += 1
	profiles[player.UserId] = saved
end

local function save(player)
	local profile = profiles[player.UserId]
	profiles[player.UserId] = nil
	if profile then
		pcall(store.SetAsync, store, `User_{player.UserId}`, profile)
	end
end

Players.PlayerAdded:Connect(load)
Players.PlayerRemoving:Connect(save)
