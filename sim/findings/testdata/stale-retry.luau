-- test: fail=SetAsync:1
local store = game:GetService("DataStoreService"):GetDataStore("Data")

local function save(coins)
	while not pcall(store.SetAsync, store, "Coins", coins) do -- want: stale-retry
		task.wait(5)
	end
end

task.spawn(save, 10)
task.delay(2, save, 20)
