function add(n)
	runs = runs + 1
	return (n or 0) + 1
end
runs = 0

-- Calls overlap, conflict, and lose nothing.
for i = 1, 5 do
	task.spawn(function(name)
		show(name, (store:UpdateAsync("race", add)))
	end, "racer" .. i)
end
task.wait(20)
show(runs, (store:GetAsync("race")))

local connection = store:OnUpdate("watched", function(value)
	store:SetAsync("echo", value)
end)
task.wait(1)
store:SetAsync("watched", { "news" })
task.wait(5)
connection:Disconnect()
show(connection.Connected, (store:GetAsync("echo")))
