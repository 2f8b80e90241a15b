local function raises(expected: string, f, ...)
	local ok, message = pcall(f, ...)
	assert(not ok and message == expected, `expected "{expected}", got "{message}"`)
end
local function fails(expected: string, f, ...)
	local ok, message = pcall(f, ...)
	assert(not ok, `expected the error "{expected}"`)
	assert(string.sub(message, -#expected) == expected, message)
end

local service = game:GetService("DataStoreService")
assert(typeof(service) == "Instance" and type(service) == "userdata")
assert(service == game:FindService("DataStoreService") and service.Parent == game)
assert(service.ClassName == "DataStoreService" and service:IsA("Instance") and not service:IsA("Players"))
assert(game:FindService("Nothing") == nil and game.Workspace == workspace and game.Parent == nil)
assert(getmetatable(game) == "The metatable is locked")
assert(script.Name == "instances" and script:GetFullName() == "ServerScriptService.instances" and script:IsDescendantOf(game))
assert(game.GameId ~= 0 and game.PlaceId ~= 0 and game.JobId ~= "")

local run = game:GetService("RunService")
assert(run:IsServer() and run:IsRunning() and not run:IsClient() and not run:IsStudio())

raises('Nope is not a valid member of DataStoreService "DataStoreService"', function()
	return service.Nope
end)
raises("Unable to assign property ClassName. Property is read only", function()
	service.ClassName = "x"
end)
raises("Expected ':' not '.' calling member function GetDataStore", service.GetDataStore, "name")
raises("Expected ':' not '.' calling member function GetDataStore", service.GetDataStore, game, "name")
raises("Argument 1 missing or nil", service.GetDataStore, service)
raises("Unable to cast Dictionary to string", service.GetDataStore, service, { a = 1 })
fails("is not a valid Service name", game.GetService, game, "Nothing")
raises('Unable to create an Instance of type "DataStore"', Instance.new, "DataStore")

local options = Instance.new("DataStoreGetOptions")
assert(options.UseCache == true and Instance.new("DataStoreOptions").AllScopes == false)
options.Name = "Fresh"
assert(tostring(options) == "Fresh")
raises("Unable to cast string to bool", function()
	options.UseCache = "no"
end)

_G.a, shared.a = 1, 2
assert(_G.a == 1 and _G.print == nil)
fails("attempt to modify a readonly table", function()
	task.wait = nil
end)
debug.profilebegin("label")
debug.profileend()
debug.setmemorycategory("category")

print("done")
