-- FIX: only a load that succeeded gives a profile, and only a profile is saved.
local DataStoreService = game:GetService("DataStoreService")
local Players = game:GetService("Players")

local store = DataStoreService:GetDataStore("PlayerData")
local profiles = {}
local saving = 0

local function retry(method, ...)
	for attempt = 1, 3 do
		local ok, result = pcall(method, store, ...)
		if ok then
			return true, result
		end
		task.wait(2 ^ attempt * (0.5 + math.random()))
	end
	return false
end

local function save(player)
	local profile = profiles[player]
	if not profile then
		return
	end
	profiles[player] = nil
	saving += 1
	if not retry(store.SetAsync, `User_{player.UserId}`, profile) then
		warn(`Could not save {player.Name}`)
	end
	saving -= 1
end

Players.PlayerAdded:Connect(function(player)
	local ok, saved = retry(store.GetAsync, `User_{player.UserId}`)
	if not ok then
		player:Kick("Your data could not be loaded. Please rejoin.")
	elseif player.Parent then
		profiles[player] = saved or { Coins = 0, Visits = 0 }
		profiles[player].Visits += 1
	end
end)

Players.PlayerRemoving:Connect(save)

game:BindToClose(function()
	for player in table.clone(profiles) do
		task.spawn(save, player)
	end
	while saving > 0 do
		task.wait(0.1)
	end
end)
