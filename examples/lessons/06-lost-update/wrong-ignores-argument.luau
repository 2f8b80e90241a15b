-- A wrong fix: the transform ignores the value that it is given.
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("Fund")

function _G.donate(amount)
	return pcall(function()
		local total = store:GetAsync("Total") or 0
		store:UpdateAsync("Total", function()
			return total + amount
		end)
	end)
end
