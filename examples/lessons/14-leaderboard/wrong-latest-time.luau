-- A wrong fix: a slow run replaces a record.
local DataStoreService = game:GetService("DataStoreService")
local times = DataStoreService:GetOrderedDataStore("BestTimes")

function _G.submit(userId, seconds)
	pcall(times.SetAsync, times, tostring(userId), math.round(seconds * 1000))
end

function _G.top(count)
	local rows = {}
	for _, item in times:GetSortedAsync(true, count):GetCurrentPage() do
		table.insert(rows, { UserId = tonumber(item.key), Seconds = item.value / 1000 })
	end
	return rows
end
