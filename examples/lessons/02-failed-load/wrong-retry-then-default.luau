-- A wrong fix: retries make the wipe rarer, but a longer outage still causes it.
local DataStoreService = game:GetService("DataStoreService")
local Players = game:GetService("Players")

local store = DataStoreService:GetDataStore("PlayerData")
local profiles = {}

local function load(player)
	local saved = { Coins = 0, Visits = 0 }
	for attempt = 1, 3 do
		local ok, value = pcall(store.GetAsync, store, `User_{player.UserId}`)
		if ok then
			saved = value or saved
			break
		end
		task.wait(attempt)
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
