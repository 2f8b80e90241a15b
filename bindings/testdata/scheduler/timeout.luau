-- sandstore: fuel=200000
-- Fuel is for one resumption: a thread that yields may work for ever.
for _ = 1, 100 do
	for _ = 1, 10000 do
	end
	task.wait()
end
print("worked")
pcall(task.spawn, function()
	while true do
	end
end)
print("the timeout was caught")
