local expect = require("./modules/expect")
local new, raises = expect.new, expect.raises

local function follow(instance, ...)
	for _, event in { ... } do
		instance[event]:Connect(function(...)
			print(instance, event, ...)
		end)
	end
end
local function step(title)
	task.wait()
	print("--", title)
end

local box = new("Folder", "box", workspace)
local shelf, bag = new("Folder", "shelf", box), new("Folder", "bag")
local coins = new("IntValue", "coins", bag)
follow(box, "ChildAdded", "ChildRemoved", "DescendantAdded", "DescendantRemoving", "Changed")
follow(coins, "Changed", "AncestryChanged", "AttributeChanged", "Destroying")

step("add")
bag.Parent = box
print("handlers are deferred")
step("move within")
bag.Parent = shelf
step("change")
box.Name = "crate"
coins.Value = 2.5
coins.Value = "3"
coins:GetPropertyChangedSignal("Value"):Once(function(...)
	print("once", select("#", ...))
end)
coins.Value = 4
coins.Value = 5
step("attributes")
coins:GetAttributeChangedSignal("Tint"):connect(print)
coins:SetAttribute("Tint", Color3.new(1, 0, 0))
coins:SetAttribute("Tint", Color3.new(1, 0, 0))
assert(coins:GetAttributes().Tint.R == 1)
raises("Array is not a supported attribute type", coins.SetAttribute, coins, "List", {})
raises("must only use letters", coins.SetAttribute, coins, "two words", 1)
raises("Nope is not a valid property name.", coins.GetPropertyChangedSignal, coins, "Nope")
raises("Unable to assign property Value. string expected, got nil", function()
	Instance.new("StringValue").Value = nil
end)

step("tags")
local tags = game:GetService("CollectionService")
tags:GetInstanceAddedSignal("Loot"):Connect(function(instance)
	print("tagged", instance)
end)
tags:GetInstanceRemovedSignal("Loot"):Connect(function(instance)
	print("untagged", instance)
end)
tags:AddTag(coins, "Loot")
local spare = coins:Clone()
assert(spare:HasTag("Loot") and #tags:GetTagged("Loot") == 1 and tags:GetAllTags()[1] == "Loot")

step("destroy")
local connection = coins.Changed:Connect(print)
bag:Destroy()
assert(not connection.Connected and #tags:GetTagged("Loot") == 0)
coins.Value = 6

step("debris")
game:GetService("Debris"):AddItem(shelf, 1)
