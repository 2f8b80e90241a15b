-- Grants each purchase once, unless told to stall.
local Marketplace = game:GetService("MarketplaceService")
local store = game:GetService("DataStoreService"):GetDataStore("Purchases")

_G.offers = 0
Marketplace.ProcessReceipt = function(receipt)
	_G.offers += 1
	_G.receipt = receipt
	task.wait(_G.stall)
	local granted = not _G.refuse and pcall(store.SetAsync, store, receipt.PurchaseId, receipt.ProductId)
	return if granted then Enum.ProductPurchaseDecision.PurchaseGranted else Enum.ProductPurchaseDecision.NotProcessedYet
end
