-- sandstore: servers=2 players=0 silence=no-pcall
local DataStoreService = game:GetService("DataStoreService")
local Players = game:GetService("Players")

local store = DataStoreService:GetDataStore("PlayerData")
_G.profiles = {} -- by user id, once loaded

local function newLock()
	return { Server = game.JobId, Until = os.time() + 120 }
end

-- The transform of a load. Return nil to try again later.
local function claim(saved)
	saved = saved or { Coins = 0 }
	if saved.Lock and saved.Lock.Server ~= game.JobId and saved.Lock.Until > os.time() then
		return nil
	end
	saved.Lock = newLock()
	return saved
end

-- The transform of a save. Return nil to write nothing.
local function withCoins(saved, coins, leaving)
	if not saved.Lock or saved.Lock.Server ~= game.JobId then
		return nil
	end
	saved.Lock = if leaving then nil else newLock()
	saved.Coins = coins
	return saved
end

local function update(userId, transform)
	while true do
		local ok, saved = pcall(store.UpdateAsync, store, `User_{userId}`, transform)
		if ok then
			return saved
		end
		task.wait(5 + 5 * math.random())
	end
end

local function runSession(player)
	while _G.profiles[player.UserId] do -- they have rejoined, and their last save is still under way
		task.wait(1)
	end
	local loaded = update(player.UserId, claim)
	while not loaded do
		task.wait(5)
		if not player.Parent then
			return
		end
		loaded = update(player.UserId, claim)
	end

	local profile = { Coins = loaded.Coins }
	_G.profiles[player.UserId] = profile
	repeat
		local due = os.clock() + 30
		while player.Parent and os.clock() < due do
			task.wait(1)
		end
		local leaving = player.Parent == nil
		update(player.UserId, function(saved)
			return withCoins(saved, profile.Coins, leaving)
		end)
	until leaving
	_G.profiles[player.UserId] = nil
end

Players.PlayerAdded:Connect(runSession)

-- A demonstration for Run. Check skips it.
task.wait()
if _G.checking then
	return
end
local visitor = { UserId = 7, Parent = Players } -- the same user, on both servers
task.spawn(runSession, visitor)
repeat task.wait(0.5) until _G.profiles[7]
print(`Loaded {_G.profiles[7].Coins} coins, and earned 10 more`)
_G.profiles[7].Coins += 10
task.wait(3)
visitor.Parent = nil
task.wait(20)
print(`Both servers are done, and the store holds {store:GetAsync("User_7").Coins} coins`)
