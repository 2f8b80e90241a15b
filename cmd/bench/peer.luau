-- Runs MockDataStoreService at its quickest: no yields, budgets, cooldowns or JSON size check.
local function nothing() end
local function names()
	return setmetatable({}, {
		__index = function(self, name)
			self[name] = name
			return name
		end,
	})
end

local modules, loaded = {}, {}
local script = names()
script.Parent = script
local function require(name)
	loaded[name] = loaded[name] or modules[name]()
	if name == "MockDataStoreConstants" then
		local constants = loaded[name]
		constants.YIELD_TIME_MAX, constants.WRITE_COOLDOWN, constants.GET_COOLDOWN = 0, 0, 0
		constants.BUDGETING_ENABLED = false
	end
	return loaded[name]
end

local signal = { Connect = nothing, Fire = nothing }
local tick, warn = os.clock, print
local task = { wait = nothing, spawn = nothing, delay = nothing, defer = nothing }
local delay, spawn, wait = nothing, nothing, nothing
local Random = {
	new = function()
		return { NextNumber = nothing }
	end,
}
local Instance = {
	new = function()
		return signal
	end,
}
local Enum = { DataStoreRequestType = names() }
function Enum.DataStoreRequestType.GetEnumItems()
	return {}
end

local service = { Heartbeat = signal }
function service.IsServer()
	return true
end
function service.JSONEncode()
	return ""
end
local game = { BindToClose = nothing }
function game:GetService(name)
	return if name == "DataStoreService" then require("init") else service
end
