-- Ranking 5,000 players again and again, and rendering the top of the list.
local players, random = {}, 1
local length = 0
for _ = 1, 20 do
	for i = 1, 5000 do
		random = random * 16807 % 2147483647
		players[i] = { Name = "Player" .. i, Score = random % 1000 }
	end
	table.sort(players, function(a, b)
		return a.Score > b.Score or a.Score == b.Score and a.Name < b.Name
	end)
	local lines = {}
	for rank = 1, 500 do
		table.insert(lines, `{rank}. {players[rank].Name:upper()} {players[rank].Score}`)
	end
	length += #table.concat(lines, "\n"):gsub("%d+%.", "#")
end
print(length)
