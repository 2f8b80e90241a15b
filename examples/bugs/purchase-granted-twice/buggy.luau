-- BUG: Roblox offers a receipt again until it has recorded a grant, and each offer pays out.
local DataStoreService = game:GetService("DataStoreService")
local MarketplaceService = game:GetService("MarketplaceService")

local GEMS_BY_PRODUCT = { [1001] = 100, [1002] = 550 }

local store = DataStoreService:GetDataStore("Wallets")

MarketplaceService.ProcessReceipt = function(receipt)
	local gems = GEMS_BY_PRODUCT[receipt.ProductId]
	if not gems then
		return Enum.ProductPurchaseDecision.NotProcessedYet
	end

	local ok, wallet = pcall(store.UpdateAsync, store, `User_{receipt.PlayerId}`, function(wallet)
		wallet = wallet or { Gems = 0 }
		wallet.Gems += gems
		return wallet
	end)
	if ok and wallet then
		return Enum.ProductPurchaseDecision.PurchaseGranted
	end
	return Enum.ProductPurchaseDecision.NotProcessedYet
end
