-- test: servers=2 fail=GetAsync:1
local store = game:GetService("DataStoreService"):GetDataStore("Data")
local _, turn = pcall(store.IncrementAsync, store, "Turn")

if turn == 1 then
	pcall(store.SetAsync, store, "User_1", { Coins = 500 })
	return
end
task.wait(10)
local ok, data = pcall(store.GetAsync, store, "User_1")
if not ok then
	task.wait(1)
	ok, data = pcall(store.GetAsync, store, "User_1")
end
data.Coins += 1
pcall(store.SetAsync, store, "User_1", data)
