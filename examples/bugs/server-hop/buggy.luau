-- BUG: a player who hops to another server loads there before the old server has saved.
local DataStoreService = game:GetService("DataStoreService")
local Players = game:GetService("Players")

local AUTOSAVE_SECONDS = 60

local store = DataStoreService:GetDataStore("PlayerData")
local profiles = {}
local sessions, closing = 0, false

local function update(key, transform)
	local delay = 1
	while true do
		local ok, record = pcall(store.UpdateAsync, store, key, transform)
		if ok then
			return record
		end
		task.wait(delay * (0.5 + math.random()))
		delay = math.min(delay * 2, 8)
	end
end

local function runSession(player)
	local key = `User_{player.UserId}`
	local function playing()
		return player.Parent ~= nil and not closing
	end

	local record = update(key, function(saved)
		return saved or { Coins = 0 }
	end)
	local profile = { Coins = record.Coins }
	profiles[player] = profile

	repeat
		local due = os.clock() + AUTOSAVE_SECONDS
		while playing() and os.clock() < due do
			task.wait(0.5)
		end
		local last = not playing()
		update(key, function()
			return { Coins = profile.Coins }
		end)
	until last
	profiles[player] = nil
end

Players.PlayerAdded:Connect(function(player)
	sessions += 1
	runSession(player)
	sessions -= 1
end)

game:BindToClose(function()
	closing = true
	while sessions > 0 do
		task.wait(0.1)
	end
end)

-- Waits for the player's data.
function _G.addCoins(userId, amount)
	local player = Players:GetPlayerByUserId(userId)
	while player.Parent and not profiles[player] do
		task.wait(0.5)
	end
	if player.Parent then
		profiles[player].Coins += amount
	end
end
