-- Save on leaving and at shutdown
-- sandstore: players=3
-- Keep a player's data in memory, and save when they leave. A closing server does
-- not wait for PlayerRemoving handlers, but it does wait for BindToClose.
local DataStoreService = game:GetService("DataStoreService")
local Players = game:GetService("Players")
local store = DataStoreService:GetDataStore("Visits")

local sessions = {} -- by player, until their save has finished

Players.PlayerAdded:Connect(function(player)
	local ok, data = pcall(store.GetAsync, store, `User_{player.UserId}`)
	if not ok then
		player:Kick("Your data could not be loaded.") -- a default would overwrite it
	elseif player.Parent then -- they may have left while it loaded
		sessions[player] = { Data = { Visits = if data then data.Visits + 1 else 1 } }
	end
end)

local function save(player: Player)
	local session = sessions[player]
	if not session or session.Saving then
		return
	end
	session.Saving = true
	local ok, problem = pcall(store.SetAsync, store, `User_{player.UserId}`, session.Data, { player.UserId })
	if not ok then
		warn(`{player.Name} was not saved: {problem}`)
	end
	sessions[player] = nil
end

Players.PlayerRemoving:Connect(save)

game:BindToClose(function()
	for player in sessions do
		task.spawn(save, player) -- all at once: there are only 30 seconds
	end
	while next(sessions) do
		task.wait(0.1)
	end
	for userId = 1, 3 do
		print(`User_{userId} is saved with {store:GetAsync(`User_{userId}`).Visits} visit(s)`)
	end
end)
