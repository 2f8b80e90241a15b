-- sandstore: players=0
game:BindToClose(function(reason)
	print(reason.Name)
	task.wait(29.9)
	print("in time")
	task.wait(0.2)
	print("too late")
end)
