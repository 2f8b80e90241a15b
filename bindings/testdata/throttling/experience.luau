-- sandstore: latency=0 players=0
-- A server that raises its own rate meets the experience's, which fails and does not queue.
local service = game:GetService("DataStoreService")
service:SetRateLimitForRequestType(Enum.DataStoreRequestType.StandardWrite, 10000, 0)
task.wait(60)
local store, before = service:GetDataStore("Saves"), os.clock()
for i = 1, 300 do
	store:SetAsync(i, i)
end
local ok, message = pcall(store.SetAsync, store, "late", 1)
assert(not ok and message == "StandardWriteExperienceThrottled: StandardWrite request was throttled by experience limits.")
assert(os.clock() == before)
task.wait(61)
store:SetAsync("late", 1)

print("done")
