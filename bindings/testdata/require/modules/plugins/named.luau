return script.Name
