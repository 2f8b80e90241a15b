print("started in", script.Parent)
