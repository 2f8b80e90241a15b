-- Counts each player's visits.
local Players = game:GetService("Players")
local visits = game:GetService("DataStoreService"):GetDataStore("Visits")

Players.PlayerAdded:Connect(function(player)
	local ok, result = pcall(function()
		return visits:IncrementAsync(`User_{player.UserId}`, 1, { player.UserId })
	end)
	if ok then
		print(`Visit {result} of {player.Name}`)
	else
		warn(`The visit of {player.Name} was not counted: {result}`)
	end
end)
