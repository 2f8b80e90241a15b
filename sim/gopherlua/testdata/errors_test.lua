try(store, "GetAsync")
try(store, "GetAsync", nil)
try(store, "GetAsync", {})
try(store, "GetAsync", string.rep("%s", 30))
try(store, "SetAsync", "key")
try(store, "UpdateAsync", "key", 5)
try(store, "IncrementAsync", "key", 0.5)
try(DS, "GetDataStore", "")
try(DS, "GetRequestBudgetForRequestType", Enum.SortDirection.Ascending)
try(game, "GetService", "Nothing%d")
show(pcall(function() local _ = store.Nothing end))
show(pcall(function() store.ClassName = "x" end))
show(pcall(function() store.GetAsync("key") end))
show(pcall(function() local _ = Enum.SortDirection.Sideways end))
show(pcall(function() Instance.new("Nothing") end))
show(pcall(function() task.spawn(5) end))
show(pcall(task.spawn, 5))

for _ = 1, 3 do
	try(store, "IncrementAsync", "flaky", 1)
end
for i = 1, 150 do
	store:SetAsync("key" .. i, i)
end
show(DS:GetRequestBudgetForRequestType(Enum.DataStoreRequestType.StandardWrite), DateTime.now().UnixTimestampMillis)
