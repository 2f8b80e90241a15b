-- sandstore: faults=chaos players=0
local DataStoreService = game:GetService("DataStoreService")
local Players = game:GetService("Players")

local store = DataStoreService:GetDataStore("PlayerData")
local profiles = {}

local function load(player)
	local ok, saved = pcall(store.GetAsync, store, `User_{player.UserId}`)
	if not ok then
		player:Kick("Your data could not be loaded. Please rejoin.")
		return
	end
	saved = saved or { Coins = 0, Visits = 0 }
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

-- A demonstration for Run. Check skips it.
task.wait()
if _G.checking then
	return
end
local function insist(method, ...)
	while true do
		local ok, result = pcall(method, store, ...)
		if ok then
			return result
		end
		task.wait(5 + 5 * math.random())
	end
end
for userId = 1, 12 do
	local key, visitor = `User_{userId}`, { UserId = userId, Name = "Visitor", Parent = Players, Kick = function() end }
	insist(store.SetAsync, key, { Coins = 500, Visits = 9 })
	task.wait(5)
	load(visitor)
	save(visitor)
	task.wait(5)
	local saved = insist(store.GetAsync, key)
	print(`User {userId} had 500 coins, and after one visit has {saved.Coins}`)
end
