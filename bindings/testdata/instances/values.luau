local v = Vector3.new(3, 4)
assert(typeof(v) == "Vector3" and v == vector.create(3, 4, 0) and v.Magnitude == 5 and v.Unit:FuzzyEq(v / 5))
assert(Vector3.xAxis:Cross(Vector3.yAxis) == Vector3.zAxis and v:Lerp(Vector3.zero, 0.5).Y == 2 and v:Max(Vector3.one).Z == 1)
assert(Vector2.new(1, 2) * 2 - Vector2.one == Vector2.new(1, 3) and Vector2.xAxis:Angle(-Vector2.yAxis, true) < 0)

local orange = Color3.fromRGB(255, 128, 0)
assert(orange:ToHex() == "ff8000" and Color3.fromHex("#FF8000") == orange and Color3.fromHSV(orange:ToHSV()):ToHex() == "ff8000")
assert(BrickColor.new("Bright red").Number == 21 and BrickColor.new(BrickColor.Red().Color) == BrickColor.new(21))

local turned = CFrame.new(1, 2, 3) * CFrame.Angles(0, math.pi / 2, 0)
assert(turned.LookVector:FuzzyEq(-Vector3.xAxis) and (turned * Vector3.zAxis):FuzzyEq(Vector3.new(2, 2, 3)))
assert(CFrame.new(turned:GetComponents()) == turned and turned:ToObjectSpace(turned):FuzzyEq(CFrame.identity))
assert(CFrame.lookAt(turned.Position, Vector3.new(0, 2, 3)):FuzzyEq(turned))
local random = Random.new(1)
for _, order in Enum.RotationOrder:GetEnumItems() do
	local frame = CFrame.fromEulerAngles(random:NextNumber(-3, 3), random:NextNumber(-3, 3), random:NextNumber(-3, 3), order)
	local x, y, z = frame:ToEulerAngles(order)
	assert(CFrame.fromEulerAngles(x, y, z, order):FuzzyEq(frame) and CFrame.fromAxisAngle(frame:ToAxisAngle()):FuzzyEq(frame))
	local half = CFrame.identity:Lerp(frame, 0.5)
	assert((half * half):FuzzyEq(frame))
end

assert(ColorSequence.new(orange).Keypoints[2].Value == orange and NumberRange.new(1, 2) == NumberRange.new(1, 2))
assert(TweenInfo.new().EasingStyle == Enum.EasingStyle.Quad and Rect.new(0, 0, 4, 2).Width == 4)
assert(Enum.Material.Plastic.Value == 256 and Enum.Material:FromValue(256) == Enum.Material.Plastic)
print(v, "|", orange, "|", CFrame.new(1, 2, 3), "|", UDim2.fromScale(1, 0.5) + UDim2.fromOffset(2, 3))

local store = game:GetService("DataStoreService"):GetDataStore("s")
print(pcall(store.SetAsync, store, "k", { at = v }))
print(pcall(store.SetAsync, store, "k", orange))
