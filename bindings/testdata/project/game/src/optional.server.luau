print("enabled")
