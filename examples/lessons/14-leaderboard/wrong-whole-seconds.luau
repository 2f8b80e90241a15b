-- A wrong fix: rounding to seconds makes different times equal.
local DataStoreService = game:GetService("DataStoreService")
local times = DataStoreService:GetOrderedDataStore("BestTimes")

function _G.submit(userId, seconds)
	local time = math.floor(seconds)
	pcall(times.UpdateAsync, times, tostring(userId), function(best)
		return if best and best <= time then nil else time
	end)
end

function _G.top(count)
	local rows = {}
	for _, item in times:GetSortedAsync(true, count):GetCurrentPage() do
		table.insert(rows, { UserId = tonumber(item.key), Seconds = item.value })
	end
	return rows
end
