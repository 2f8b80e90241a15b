-- sandstore: players=3
local Players = game:GetService("Players")
assert(#Players:GetPlayers() == 0 and Players.LocalPlayer == nil)
assert(typeof(Players.PlayerAdded) == "RBXScriptSignal" and not pcall(Players.PlayerAdded.Connect, Players.PlayerAdded, 1))

local threads, once = {}, 0
local connection = Players.PlayerAdded:Connect(function()
	-- A thread that a script has seen is never used again.
	assert(not table.find(threads, coroutine.running()))
	table.insert(threads, coroutine.running())
end)
local first = Players.PlayerAdded:Once(function()
	once += 1
end)
Players.PlayerAdded:Connect(error):Disconnect()
task.cancel(task.spawn(Players.PlayerAdded.Wait, Players.PlayerAdded))

local player = Players.PlayerAdded:Wait()
task.wait(1)
assert(#threads == 3 and once == 1 and connection.Connected and not first.Connected)
assert(player == Players:GetPlayers()[1] and player == Players:GetPlayerByUserId(player.UserId) and player == Players[player.Name])
assert(player:IsA("Player") and player:IsDescendantOf(Players) and player.DisplayName ~= "")

local left = {}
Players.PlayerRemoving:Connect(function(leaver, reason)
	table.insert(left, { leaver, reason })
end)
local late = Players.PlayerRemoving:Connect(error)
player:Kick("bye")
player:Kick("again")
assert(#left == 0, "handlers are deferred")
late:Disconnect()
task.wait()
assert(#left == 1 and left[1][1] == player and left[1][2] == Enum.PlayerExitReason.CreatorKick)
assert(player.Parent == nil and #Players:GetPlayers() == 2 and Players:GetPlayerByUserId(player.UserId) == nil)

print("done")
