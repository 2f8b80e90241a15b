-- FIX: the gems and the purchase's id are saved in one write, so a second offer pays nothing.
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
		wallet = wallet or { Gems = 0, Purchases = {} }
		if not wallet.Purchases[receipt.PurchaseId] then
			wallet.Purchases[receipt.PurchaseId] = true
			wallet.Gems += gems
		end
		return wallet
	end)
	if ok and wallet then
		return Enum.ProductPurchaseDecision.PurchaseGranted
	end
	return Enum.ProductPurchaseDecision.NotProcessedYet
end
