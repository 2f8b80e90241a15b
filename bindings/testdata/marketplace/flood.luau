local player = game.Players.PlayerAdded:Wait()
while true do
	pcall(game:GetService("MarketplaceService").PromptProductPurchase, game:GetService("MarketplaceService"), player, 1)
end
