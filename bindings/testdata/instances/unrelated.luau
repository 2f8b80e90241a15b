local expect = require("./modules/expect")
local raises = expect.raises

local remote = Instance.new("RemoteEvent", game.ReplicatedStorage)
remote.OnServerEvent:Connect(error)
remote:FireAllClients(1)
Instance.new("RemoteFunction").OnServerInvoke = error
local lighting = game:GetService("Lighting")
lighting.ClockTime += 14
game:GetService("TweenService"):Create(lighting, TweenInfo.new(1, Enum.EasingStyle.Sine), { ClockTime = 0 }):Play()
assert(lighting.ClockTime == 14 and game:GetService("BadgeService"):UserHasBadgeAsync(1, 1) == false)

local here = debug.info(1, "s")
assert(select(2, pcall(Instance.new, "Part")) == `{here}:{debug.info(1, "l")}: Part is not emulated`)
raises("HapticService is not emulated", game.GetService, game, "HapticService")
raises("InsertService.LoadAsset is not emulated", game.InsertService.LoadAsset, game.InsertService, 1)
raises("require by asset id is not emulated", require, 12345)
raises("UserSettings is not emulated", UserSettings)
raises("Workspace.Raycast is not emulated", function()
	workspace:Raycast()
end)
raises("Region3 is not emulated", function()
	Region3.new()
end)
raises('Raycats is not a valid member of Workspace "Workspace"', function()
	workspace:Raycats()
end)
raises("Http requests are not enabled", game.HttpService.GetAsync, game.HttpService, "https://example.com")
print("done")
