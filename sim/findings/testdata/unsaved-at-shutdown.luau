-- test: players=2
local store = game:GetService("DataStoreService"):GetDataStore("Data")
local Players = game:GetService("Players")

Players.PlayerRemoving:Connect(function(player)
	pcall(store.SetAsync, store, `User_{player.UserId}`, 1) -- want: unsaved-at-shutdown no BindToClose
end)
Players.PlayerRemoving:Connect(function(player)
	pcall(store.UpdateAsync, store, `Visits_{player.UserId}`, function(visits) -- want: unsaved-at-shutdown
		return (visits or 0) + 1
	end)
end)
