-- sandstore: for=1m
game:GetService("RunService").Heartbeat:Connect(function()
	workspace:Raycast()
end)
