-- A queue worker
-- Reading hides items, and only RemoveAsync ends them. If a worker dies in
-- between, they show again, so the work must be safe to do twice.
-- sandstore-ignore-file: no-pcall for brevity; a game needs pcall
local MemoryStoreService = game:GetService("MemoryStoreService")
local lobby = MemoryStoreService:GetQueue("Lobby", 10) -- a read hides for 10 s

for _, name in { "Ada", "Bo", "Cy", "Dee" } do
	lobby:AddAsync(name, 120)
end
lobby:AddAsync("Eli", 120, 5) -- a higher priority goes first

while true do
	-- Two players or none, waiting at most 4 s for them.
	local ok, players, id = pcall(lobby.ReadAsync, lobby, 2, true, 4)
	if not ok then
		task.wait(1)
	elseif players and #players > 0 then
		print("match:", table.concat(players, " against "))
		lobby:RemoveAsync(id)
	else
		break -- a real worker would keep waiting
	end
end
print("still waiting:", lobby:GetSizeAsync())
