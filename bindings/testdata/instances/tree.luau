local expect = require("./modules/expect")
local new, names, raises = expect.new, expect.names, expect.raises

local root = new("Model", "root", workspace)
local a, b = new("Folder", "a", root), new("Configuration", "b", root)
local leaf = new("IntValue", "leaf", a)
assert(names(root:GetChildren()) == "a b" and names(root:GetDescendants()) == "a leaf b")
assert(root.a.leaf == leaf and leaf:GetFullName() == "Workspace.root.a.leaf")
assert(root:FindFirstChild("leaf") == nil and root:findFirstChild("leaf", true) == leaf)
assert(root:FindFirstChildOfClass("Configuration") == b and root:FindFirstChildWhichIsA("ValueBase", true) == leaf)
assert(leaf:FindFirstAncestor("root") == root and leaf:FindFirstAncestorWhichIsA("PVInstance") == root)
assert(leaf:FindFirstAncestorOfClass("Workspace") == workspace and root:IsAncestorOf(leaf) and not leaf:IsDescendantOf(b))
raises("would result in circular reference", function()
	root.Parent = leaf
end)
raises("as its own parent", function()
	a.Parent = a
end)
raises("The Parent property of Workspace is locked", workspace.Destroy, workspace)

-- A clone refers to its own parts, and leaves out what is not Archivable.
local inside, outside = new("ObjectValue", "inside", root), new("ObjectValue", "outside", root)
inside.Value, outside.Value, leaf.Value, b.Archivable = leaf, workspace, 7, false
a:SetAttribute("Level", 3)
local copy = root:Clone()
assert(copy.Parent == nil and names(copy:GetDescendants()) == "a leaf inside outside" and b:Clone() == nil)
assert(copy.inside.Value == copy.a.leaf and copy.outside.Value == workspace and copy.a.leaf.Value == 7)
copy.a:SetAttribute("Level", 4)
assert(a:GetAttribute("Level") == 3)

root:Destroy()
assert(leaf.Parent == nil and #root:GetChildren() == 0 and workspace:FindFirstChild("root") == nil)
raises("The Parent property of leaf is locked, current parent: NULL, new parent Workspace", function()
	leaf.Parent = workspace
end)

-- Among many children, the first of a name is still the earliest.
local wide, children = Instance.new("Folder"), {}
for i = 1, 20000 do
	children[i] = new("Folder", if i % 2 == 0 then "twin" else tostring(i), wide)
end
assert(wide.twin == children[2] and wide["19999"] == children[19999])
children[1].Name = "twin"
for i = 1, 20000 do
	assert(wide:FindFirstChild(children[i].Name) == children[i])
	children[i]:Destroy()
end

local top = Instance.new("Folder")
local bottom = top
for _ = 1, 20000 do
	bottom = new("Folder", "f", bottom)
end
top.Parent = workspace
assert(bottom:IsDescendantOf(game) and #top:Clone():GetDescendants() == 20000)
top:Destroy()

task.delay(2, new, "Folder", "late", workspace)
print(workspace:WaitForChild("late", 1), os.clock())
print(workspace:WaitForChild("late"), os.clock())
task.delay(1, function()
	workspace.late.Name = "renamed"
end)
print(workspace:WaitForChild("renamed"))
workspace:WaitForChild("never")
