-- test: fail=GetAsync:6 fail=UpdateAsync:6 fail=SetAsync:6
local store = game:GetService("DataStoreService"):GetDataStore("Data")

repeat
	local ok = pcall(store.GetAsync, store, "Coins") -- want: retry-without-backoff with no pause
until ok

while not pcall(store.UpdateAsync, store, "Gems", tostring) do -- want: retry-without-backoff same pause of 1s
	task.wait(1)
end
