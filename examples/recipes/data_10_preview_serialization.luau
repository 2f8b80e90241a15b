-- Preview what will be saved
-- Stores keep values as JSON, so JSONEncode shows their size, and what they lose.
local HttpService = game:GetService("HttpService")

local function preview(label: string, value: any)
	local ok, json = pcall(HttpService.JSONEncode, HttpService, value)
	print(if ok then `{label}: {json} ({#json} bytes)` else `{label} cannot be saved: {json}`)
end

preview("an array", { "sword", "shield" })
preview("a dictionary", { Coins = 25 })

-- These two save without an error, and come back changed.
preview("a mixed table loses its names", { "sword", Coins = 25 })
preview("number keys become strings", { [1001] = true })

-- Cutting a string by bytes can split a character.
preview("half a character", string.sub("né", 1, 2))
