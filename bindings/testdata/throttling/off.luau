-- sandstore: latency=0 limits=off
local service = game:GetService("DataStoreService")
local store = service:GetDataStore("Saves")
for _ = 1, 1000 do
	store:IncrementAsync("key")
end
assert(os.clock() == 0 and service:GetRequestBudgetForRequestType("StandardWrite") > 1e6)
assert(not pcall(store.SetAsync, store, "", 1), "validation stays")

print("done")
