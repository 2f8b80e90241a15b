-- sandstore: for=30s
local DataStoreService = game:GetService("DataStoreService")
local Players = game:GetService("Players")

local store = DataStoreService:GetDataStore("PlayerData")
local profiles = {} -- by user id

local function save(userId)
	if profiles[userId] then
		pcall(store.SetAsync, store, `User_{userId}`, profiles[userId])
	end
end

Players.PlayerAdded:Connect(function(player)
	local ok, saved = pcall(store.GetAsync, store, `User_{player.UserId}`)
	if ok and player.Parent then
		profiles[player.UserId] = saved or { Coins = 0 }
	end
end)

function _G.addCoins(userId, amount)
	profiles[userId].Coins += amount
	task.spawn(save, userId)
end

-- A demonstration for Run. Check skips it.
task.wait()
if _G.checking then
	return
end
task.wait(1)
local userId = next(profiles)
for _ = 1, 260 do
	_G.addCoins(userId, 1)
	task.wait(0.03)
end
local budget = DataStoreService:GetRequestBudgetForRequestType(Enum.DataStoreRequestType.StandardWrite)
print(`After picking up 260 coins, this server has {budget} writes left.`)
