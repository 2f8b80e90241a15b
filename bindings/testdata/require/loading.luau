local modules = script.Parent.modules

-- A module runs once, even if its first requirer is cancelled, and the others wait for it.
task.cancel(task.spawn(require, modules.slow))
local other
task.spawn(function()
	other = require("./modules/slow")
end)
local slow = require(modules.slow)
print(slow == other, slow.at, _G.loads)

local lazy = setmetatable({}, {
	__index = function(_, name)
		return require(modules.plugins[name])
	end,
})
print(lazy.named)

_G.depth = 0
print(require(modules.chain))

print(pcall(require, modules.two))
print(pcall(require, modules.broken))
print(pcall(require, modules.broken))
print(pcall(require, modules.unparsable))
print(pcall(require, modules.cycle.a))
print(pcall(require, modules))
print(pcall(require, "./modules/absent"))
