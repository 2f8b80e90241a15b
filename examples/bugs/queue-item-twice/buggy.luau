-- BUG: a queue gives an item out again unless it is removed in time, and each time the prize is paid.
local DataStoreService = game:GetService("DataStoreService")
local MemoryStoreService = game:GetService("MemoryStoreService")

local wallets = DataStoreService:GetDataStore("Wallets")
local prizes = MemoryStoreService:GetQueue("Prizes", 30)

local function pay(prize)
	return pcall(wallets.UpdateAsync, wallets, `User_{prize.UserId}`, function(wallet)
		wallet = wallet or { Coins = 0 }
		wallet.Coins += prize.Coins
		return wallet
	end)
end

while true do
	local ok, items, readId = pcall(prizes.ReadAsync, prizes, 1, false, 20)
	if ok and items and #items > 0 then
		ok = pay(items[1]) and pcall(prizes.RemoveAsync, prizes, readId)
	end
	if not ok then
		task.wait(2 + 4 * math.random())
	end
end
