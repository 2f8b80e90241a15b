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
end

Players.PlayerRemoving:Connect(function(player)
	save(player.UserId)
	profiles[player.UserId] = nil
end)

task.spawn(function()
	while true do
		task.wait(60)
		for userId in profiles do
			task.spawn(save, userId)
		end
	end
end)

-- Every player leaves as the server closes, so their saves are already under way.
game:BindToClose(function()
	while next(profiles) do
		task.wait(0.1)
	end
end)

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
