-- A wrong fix: a fresh read can still be overtaken before the write.
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("Fund")

function _G.donate(amount)
	return pcall(function()
		local options = Instance.new("DataStoreGetOptions")
		options.UseCache = false
		store:SetAsync("Total", (store:GetAsync("Total", options) or 0) + amount)
	end)
end
