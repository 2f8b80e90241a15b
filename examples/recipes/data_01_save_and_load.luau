-- Save and load under pcall
-- Every store call crosses the network and can fail, so each one goes in a pcall.
local DataStoreService = game:GetService("DataStoreService")
local levels = DataStoreService:GetDataStore("Levels")

local saved, problem = pcall(function()
	levels:SetAsync("User_1", 7)
end)
print("saved:", saved, problem)

-- A key that was never written reads as nil. That is not a failure, and only
-- then is it safe to start the player from a default.
for _, key in { "User_1", "User_2" } do
	local loaded, level = pcall(levels.GetAsync, levels, key)
	if not loaded then
		warn(`{key} could not be loaded: {level}`)
	elseif level == nil then
		print(`{key} is new here`)
	else
		print(`{key} is on level {level}`)
	end
end

-- This is what a failure looks like.
print(pcall(levels.SetAsync, levels, string.rep("k", 51), 1))
