local expect = require("./modules/expect")

local event, sent = Instance.new("BindableEvent"), setmetatable({ list = { 1, 2, lost = true }, [5] = "five" }, {})
task.defer(event.Fire, event, sent, nil, workspace)
local got, hole, instance = event.Event:wait()
assert(got ~= sent and getmetatable(got) == nil and hole == nil and instance == workspace)
assert(got["5"] == "five" and #got.list == 2 and got.list.lost == nil)

local connection = event.Event:Connect(error)
event:Fire("Disconnect stops what has been fired")
sent.self = sent
expect.raises("tables cannot be cyclic", event.Fire, event, sent)
connection:disconnect()

local lookup = Instance.new("BindableFunction")
task.delay(1, function()
	lookup.OnInvoke = function(seconds, fail)
		if seconds > 0 then
			task.wait(seconds)
		end
		assert(not fail, "refused")
		return seconds, { os.clock() }
	end
end)
local seconds, at = lookup:Invoke(2)
print(seconds, at[1], (lookup:Invoke(0)))
expect.raises("refused", lookup.Invoke, lookup, 0, true)
expect.raises("refused", lookup.Invoke, lookup, 1, true)
lookup.OnInvoke = function()
	return lookup:Invoke()
end
expect.raises("stack overflow", lookup.Invoke, lookup)

event.Event:Connect(function()
	event:Fire()
end)
event:Fire()
