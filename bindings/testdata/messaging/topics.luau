local Messaging = game:GetService("MessagingService")

local heard = {}
local connection = Messaging:SubscribeAsync("news", function(message)
	table.insert(heard, message)
end)
local sent = os.clock()
Messaging:PublishAsync("news", { Text = "hello" })
Messaging:PublishAsync("other", "unheard")
repeat task.wait() until #heard > 0
print(heard[1].Data.Text, heard[1].Sent == 1767225600, os.clock() - sent >= 0.1, os.clock() - sent < 1.1)

connection:Disconnect()
Messaging:PublishAsync("news", "too late")
task.wait(2)
print(#heard)

local function publish(topic, message)
	print(pcall(Messaging.PublishAsync, Messaging, topic, message))
end
publish("", 1)
publish(string.rep("é", 80), 1)
publish(string.rep("t", 81), 1)
publish("t", string.rep('"', 1024))
publish("t", string.rep("x", 1025))
publish("t", { string.rep("x", 936) })
publish("t", { string.rep("x", 937) })
publish("t", print)

-- One player allows 28 topics, and a topic that was left makes room.
local connections = {}
for i = 1, 28 do
	connections[i] = Messaging:SubscribeAsync(`topic {i}`, print)
end
print(pcall(Messaging.SubscribeAsync, Messaging, "one more", print))
connections[1]:Disconnect()
local received = 0
Messaging:SubscribeAsync("one more", function() received += 1 end)

-- One server hears 120 messages a minute on a topic, and may send 840.
task.wait(60)
local refused = 0
for _ = 1, 850 do
	task.spawn(function()
		local ok = pcall(Messaging.PublishAsync, Messaging, "one more", 1)
		refused += if ok then 0 else 1
	end)
end
task.wait(2)
print(received, refused)
