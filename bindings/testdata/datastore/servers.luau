-- sandstore: servers=3
local store = game:GetService("DataStoreService"):GetDataStore("Saves")
assert(_G.mine == nil, "servers share no globals")
_G.mine = true
for _ = 1, 10 do
	store:UpdateAsync("servers", function(counts)
		counts = counts or {}
		counts[game.JobId] = (counts[game.JobId] or 0) + 1
		return counts
	end)
end
task.wait(60)
local servers = 0
for _, count in store:GetAsync("servers") do
	assert(count == 10)
	servers += 1
end
assert(servers == 3)
warn("every update was kept")
