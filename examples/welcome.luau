-- Welcome
-- Press Run. This is an ordinary Roblox server script, and the
-- stores are local. What it saves stays, so run it again and watch
-- the numbers grow.
local DataStoreService = game:GetService("DataStoreService")
local MemoryStoreService = game:GetService("MemoryStoreService")

local profiles = DataStoreService:GetDataStore("Profiles")
local online = MemoryStoreService:GetHashMap("Online")

for round = 1, 8 do
	local ok, result = pcall(function()
		return profiles:UpdateAsync("User_1", function(saved)
			local coins = if saved then saved.Coins else 0
			return { Name = "Ada", Coins = coins + 25 }
		end)
	end)
	if ok then
		print(`Round {round}: Ada has {result.Coins} coins`)
	else
		warn(`Round {round} failed: {result}`)
	end
	task.wait(1) -- virtual time: choose "Real time" to watch it
end

pcall(function()
	online:SetAsync("User_1", { Place = "Lobby" }, 300)
end)
