local service = game:GetService("DataStoreService")
local store = service:GetDataStore("Saves")
local options = Instance.new("DataStoreOptions")
options.AllScopes = true
local elsewhere = service:GetDataStore("Saves", "", options)

store:SetAsync("key", "old")
local seen = {}
local connection = store:OnUpdate("key", function(value)
	table.insert(seen, tostring(value))
end)
store:SetAsync("key", "own")
task.wait()
assert(#seen == 1, "a server hears its own write at once")
elsewhere:SetAsync("global/key", "foreign")
task.wait(30)
assert(#seen == 1)
task.wait(150)
store:RemoveAsync("key")
task.wait()
connection:Disconnect()
store:SetAsync("key", "unheard")
task.wait(120)
assert(table.concat(seen, " ") == "own foreign nil")

-- Polling does not keep the server going.
store:OnUpdate("key", error)
game:BindToClose(function()
	assert(time() < 400)
end)

print("done")
