-- sandstore: servers=2 silence=no-pcall
local DataStoreService = game:GetService("DataStoreService")
local store = DataStoreService:GetDataStore("Fund")

function _G.donate(amount)
	return pcall(function()
		store:UpdateAsync("Total", function(total)
			return (total or 0) + amount
		end)
	end)
end

-- A demonstration for Run. Check skips it.
task.wait()
if _G.checking then
	return
end
local before = store:GetAsync("Total") or 0
for _ = 1, 5 do
	_G.donate(10)
end
task.wait(10)
print(`Each server gave 50. The fund grew by {(store:GetAsync("Total") or 0) - before}.`)
