-- FIX: a session lock. The new server waits until the old one has saved and let go.
local DataStoreService = game:GetService("DataStoreService")
local HttpService = game:GetService("HttpService")
local Players = game:GetService("Players")

local AUTOSAVE_SECONDS = 60
local LOCK_SECONDS = 600 -- renewed by every save; it runs out only if its server is gone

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

	-- One id for each session, since a player can also rejoin the same server.
	local id = HttpService:GenerateGUID(false)
	local function claim(saved)
		saved = saved or { Coins = 0 }
		if saved.Lock and saved.Lock.Id ~= id and saved.Lock.Until > os.time() then
			return nil
		end
		saved.Lock = { Id = id, Until = os.time() + LOCK_SECONDS }
		return saved
	end
	local record = update(key, claim)
	while not record do
		task.wait(5)
		if not playing() then
			return
		end
		record = update(key, claim)
	end
	local profile = { Coins = record.Coins }
	profiles[player] = profile

	repeat
		local due = os.clock() + AUTOSAVE_SECONDS
		while playing() and os.clock() < due do
			task.wait(0.5)
		end
		local last = not playing()
		local saved = update(key, function(saved)
			if not (saved and saved.Lock and saved.Lock.Id == id) then
				return nil -- the lock is no longer ours, so neither is the data
			end
			local lock = if last then nil else { Id = id, Until = os.time() + LOCK_SECONDS }
			return { Coins = profile.Coins, Lock = lock }
		end)
		if not saved and not last then
			player:Kick("Your data was opened on another server. Please rejoin.")
			last = true
		end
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
