-- A wrong fix: one write at a time drops nothing, but leaves nothing for the players.
local DataStoreService = game:GetService("DataStoreService")
local rewards = DataStoreService:GetDataStore("Rewards")
local config = DataStoreService:GetDataStore("Config")

function _G.rewardAll(userIds)
	for _, userId in userIds do
		pcall(rewards.SetAsync, rewards, `User_{userId}`, "Party hat")
	end
end

task.spawn(function()
	task.wait(math.random() * 30)
	while true do
		local ok, news = pcall(config.GetAsync, config, "News")
		if ok then
			_G.news = news
		end
		print(`Read the news at {math.floor(os.clock())} s`)
		task.wait(30)
	end
end)
