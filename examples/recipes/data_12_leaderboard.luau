-- An ordered leaderboard
-- An ordered store holds integers, and lists them by value.
-- sandstore-ignore-file: no-pcall for brevity; a game needs pcall
local DataStoreService = game:GetService("DataStoreService")
local scores = DataStoreService:GetOrderedDataStore("HighScores")

for index, name in { "Ada", "Bo", "Cy", "Dee", "Eli" } do
	scores:SetAsync(name, index * 37 % 100)
end

local pages = scores:GetSortedAsync(false, 2) -- highest first, two on a page
local rank = 0
while true do
	for _, entry in pages:GetCurrentPage() do
		rank += 1
		print(`{rank}. {entry.key} {entry.value}`)
	end
	if pages.IsFinished then
		break
	end
	pages:AdvanceToNextPageAsync()
end

-- One call reads several keys. Each costs a read, and missing ones are left out.
local friends = { "Bo", "Dee", "Zed" }
local found = scores:BatchGetAsync(friends)
for _, name in friends do
	print(if found[name] then `friend {name} has {found[name].value}` else `friend {name} has not played`)
end
