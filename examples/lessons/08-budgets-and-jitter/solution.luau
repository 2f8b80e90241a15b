-- sandstore: servers=3 players=0 for=150s silence=no-pcall
local DataStoreService = game:GetService("DataStoreService")
local rewards = DataStoreService:GetDataStore("Rewards")
local config = DataStoreService:GetDataStore("Config")

function _G.rewardAll(userIds)
	for _, userId in userIds do
		while DataStoreService:GetRequestBudgetForRequestType(Enum.DataStoreRequestType.StandardWrite) <= 10 do
			task.wait(1)
		end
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

-- A demonstration for Run. Check skips it.
task.wait()
if _G.checking then
	return
end
if config:IncrementAsync("Demonstrations") % 3 == 1 then -- one of the three servers
	local winners = {}
	for userId = 1, 160 do
		winners[userId] = userId
	end
	_G.rewardAll(winners)
	print("Writes left:", DataStoreService:GetRequestBudgetForRequestType(Enum.DataStoreRequestType.StandardWrite))
end
