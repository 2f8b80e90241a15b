-- 50,000 players pass through a queue, a sorted map and a hash map.
local MemoryStoreService = game:GetService("MemoryStoreService")
local lobby = MemoryStoreService:GetQueue("Lobby")
local ratings = MemoryStoreService:GetSortedMap("Ratings")
local matches = MemoryStoreService:GetHashMap("Matches")

for id = 1, 50000 do
	lobby:AddAsync({ Id = id }, 60, id % 3)
	ratings:SetAsync("User_" .. id, true, 600, id * 7919 % 3001)
	if id % 10 == 0 then
		local team, receipt = lobby:ReadAsync(10, true, 0)
		matches:UpdateAsync("Match_" .. id % 970, function()
			return team
		end, 600)
		lobby:RemoveAsync(receipt)
	end
end
print(ratings:GetSizeAsync(), ratings:GetRangeAsync(Enum.SortDirection.Descending, 1)[1].sortKey)
