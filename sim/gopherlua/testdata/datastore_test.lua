local options = Instance.new("DataStoreSetOptions")
options:SetMetadata({ tag = "a" })
local version = store:SetAsync("key", { Coins = 1 }, { 7, 8 }, options)
local fresh = Instance.new("DataStoreGetOptions")
fresh.UseCache = false
local value, info = store:GetAsync("key", fresh)
show(value, info.Version == version, info.CreatedTime, info:GetUserIds(), info:GetMetadata(), fresh.UseCache)

try(store, "UpdateAsync", "key", function(old, oldInfo)
	old.Coins = old.Coins + 1
	return old, oldInfo:GetUserIds(), oldInfo:GetMetadata()
end)
show(select(2, store:GetAsync("key")):GetUserIds())
try(store, "UpdateAsync", "key", function() end)
try(store, "UpdateAsync", "key", function() error("busy") end)
try(store, "UpdateAsync", "key", function() error({}) end)
try(store, "UpdateAsync", "key", function() coroutine.yield() return 1 end)
try(store, "UpdateAsync", "key", function() pcall(store.GetAsync, store, "other") show("went on") return 1 end)
try(store, "UpdateAsync", "key", function() return 1, 7 end)
try(store, "UpdateAsync", "key", function() return print end)
try(store, "RemoveAsync", "key")
showPages(store:ListVersionsAsync("key", Enum.SortDirection.Descending), function(v) return v.Version, v.IsDeleted end)

local ordered = DS:GetOrderedDataStore("Scores")
for i = 1, 5 do
	ordered:SetAsync("user" .. i, i * 10)
	store:SetAsync(i, i)
end
showPages(ordered:GetSortedAsync(false, 2, 20), function(pair) return pair end)
showPages(store:ListKeysAsync("", 2), function(key) return key.KeyName end)

local names = { [store] = "store", [Enum.SortDirection.Ascending] = "up" }
collectgarbage("count")
show(names[DS:GetDataStore("Saves")], names[Enum.SortDirection.Ascending], store == ordered, Enum.SortDirection.Descending.Value)
