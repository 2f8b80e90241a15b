local function raises(expected: string, f, ...)
	local ok, message = pcall(f, ...)
	assert(not ok and message == expected, `expected "{expected}", got "{message}"`)
end

local ascending = Enum.SortDirection.Ascending
assert(typeof(Enum) == "Enums" and typeof(Enum.SortDirection) == "Enum" and typeof(ascending) == "EnumItem")
assert(ascending.Name == "Ascending" and ascending.Value == 0 and ascending.EnumType == Enum.SortDirection)
assert(tostring(ascending) == "Enum.SortDirection.Ascending" and tostring(Enum.SortDirection) == "SortDirection")
assert(Enum.SortDirection:FromName("Ascending") == ascending and Enum.SortDirection:FromName("Up") == nil)
assert(Enum.SortDirection:FromValue(1) == Enum.SortDirection.Descending and Enum.SortDirection:FromValue(2) == nil)
assert(#Enum.DataStoreRequestType:GetEnumItems() == 17 and Enum.DataStoreRequestType.OrderedRemove.Value == 16)
assert(table.find(Enum:GetEnums(), Enum.CloseReason) and ascending:IsA("SortDirection"))
raises('Up is not a valid member of "Enum.SortDirection"', function()
	return Enum.SortDirection.Up
end)

-- A name or a number stands for an item, but an item of another enum does not.
local service = game:GetService("DataStoreService")
assert(service:GetRequestBudgetForRequestType("StandardList") == service:GetRequestBudgetForRequestType(11))
raises("Unable to cast EnumItem to token", service.GetRequestBudgetForRequestType, service, ascending)

print("done")
