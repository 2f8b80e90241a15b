-- FIX: the coins and the prize's id are saved in one write, so paying again changes nothing.
local DataStoreService = game:GetService("DataStoreService")
local MemoryStoreService = game:GetService("MemoryStoreService")

local REMEMBER_SECONDS = 46 * 86400 -- longer than any item can stay in a queue

local wallets = DataStoreService:GetDataStore("Wallets")
local prizes = MemoryStoreService:GetQueue("Prizes", 30)

local function pay(prize)
	return pcall(wallets.UpdateAsync, wallets, `User_{prize.UserId}`, function(wallet)
		wallet = wallet or { Coins = 0, Paid = {} }
		if not wallet.Paid[prize.Id] then
			wallet.Paid[prize.Id] = os.time()
			wallet.Coins += prize.Coins
		end
		for id, paidAt in wallet.Paid do
			if os.time() - paidAt > REMEMBER_SECONDS then
				wallet.Paid[id] = nil
			end
		end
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
