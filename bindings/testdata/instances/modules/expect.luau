local expect = {}

function expect.raises(expected: string, f, ...)
	local ok, message = pcall(f, ...)
	assert(not ok and string.find(message, expected, 1, true), `expected "{expected}", got "{message}"`)
end

function expect.new(className: string, name: string, parent: Instance?)
	local instance = Instance.new(className)
	instance.Name = name
	instance.Parent = parent
	return instance
end

function expect.names(instances: { Instance }): string
	local names = {}
	for i, instance in instances do
		names[i] = instance.Name
	end
	return table.concat(names, " ")
end

return expect
