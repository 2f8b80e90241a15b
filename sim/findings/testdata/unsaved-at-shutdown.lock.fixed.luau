-- test: for=3100ms fail=UpdateAsync:1
local store = game:GetService("DataStoreService"):GetDataStore("Data")
local Players = game:GetService("Players")

-- As in a library with session locks, loads and saves are made in one place.
local function lock(player, held)
	return pcall(store.UpdateAsync, store, player.UserId, function(data)
		return { Lock = held, Data = data }
	end)
end

Players.PlayerAdded:Connect(function(player)
	while not lock(player, true) do
		task.wait(3)
	end
end)
