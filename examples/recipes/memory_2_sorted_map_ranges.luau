-- Ranges of a sorted map
-- Items are ordered by sort key, and then by key. Bounds are exclusive.
-- sandstore-ignore-file: no-pcall for brevity; a game needs pcall
local MemoryStoreService = game:GetService("MemoryStoreService")
local laps = MemoryStoreService:GetSortedMap("LapTimes")

for index, driver in { "Ada", "Bo", "Cy", "Dee", "Eli" } do
	laps:SetAsync(driver, { Car = index }, 600, 60 + index * 7 % 10)
end

-- To page, start each range just beyond the last item of the one before.
local after = nil
repeat
	local items = laps:GetRangeAsync(Enum.SortDirection.Ascending, 2, after)
	for _, item in items do
		print(`{item.key} {item.sortKey} s`)
		after = { key = item.key, sortKey = item.sortKey }
	end
until #items < 2

local between = laps:GetRangeAsync(Enum.SortDirection.Descending, 10, { sortKey = 61 }, { sortKey = 67 })
for _, item in between do
	print("between 61 and 67 s:", item.key)
end
