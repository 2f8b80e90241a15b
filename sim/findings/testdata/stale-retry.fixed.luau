-- test: fail=SetAsync:1
local store = game:GetService("DataStoreService"):GetDataStore("Data")

local coins = 10

local function save()
	while not pcall(store.SetAsync, store, "Coins", coins) do
		task.wait(5)
	end
end

task.spawn(save)
task.wait(2)
coins = 20
save()
task.wait(10)
coins = 10 -- an old value may come back by right
save()
