-- Each *_test.lua follows this, and is both Lua 5.1 and Luau. The helpers are
-- globals since, after an error, gopher-lua detaches captured locals.
DS, MS = game:GetService("DataStoreService"), game:GetService("MemoryStoreService")
store = DS:GetDataStore("Saves")
shown = {}

function render(value)
	if type(value) == "number" and value == value and value % 1 == 0 then
		return string.format("%.0f", value)
	elseif type(value) == "userdata" then
		return typeof(value) .. " " .. tostring(value)
	elseif type(value) ~= "table" then
		return type(value) .. " " .. tostring(value)
	end
	local entries = {}
	for key, item in pairs(value) do
		table.insert(entries, render(key) .. "=" .. render(item))
	end
	table.sort(entries)
	return "{" .. table.concat(entries, ", ") .. "}"
end

function show(...)
	local parts = {}
	for i = 1, select("#", ...) do
		parts[i] = render((select(i, ...)))
	end
	table.insert(shown, table.concat(parts, " | "))
end

function try(object, method, ...)
	show(method, pcall(object[method], object, ...))
end

function showPages(pages, describe)
	while true do
		for _, item in ipairs(pages:GetCurrentPage()) do
			show(describe(item))
		end
		if pages.IsFinished then
			break
		end
		pages:AdvanceToNextPageAsync()
	end
	try(pages, "AdvanceToNextPageAsync")
end
