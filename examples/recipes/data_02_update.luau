-- Change a value with UpdateAsync
-- The transform gets the stored value, and runs again if another server wrote
-- first. So it must not yield, and should do nothing but compute its result.
-- sandstore-ignore-file: no-pcall for brevity; a game needs pcall
local DataStoreService = game:GetService("DataStoreService")
local wallets = DataStoreService:GetDataStore("Wallets")

wallets:SetAsync("User_1", { Coins = 100, Items = {} })

local function buy(item: string, price: number)
	local ok, wallet = pcall(wallets.UpdateAsync, wallets, "User_1", function(current)
		if current.Coins < price then
			return nil -- cancels the write
		end
		current.Coins -= price
		table.insert(current.Items, item)
		return current
	end)
	if not ok then
		warn(wallet)
	elseif wallet then
		print(`bought a {item}; {wallet.Coins} coins are left`)
	else
		print(`a {item} costs too much`)
	end
end

buy("lantern", 60)
buy("boat", 60)
