local store = game:GetService("DataStoreService"):GetDataStore("Data")

pcall(store.SetAsync, store, "Stats", { Kills = 0, Ratios = { 1, 0 / 0 } }) -- want: non-json-number value.Ratios[2],
pcall(store.SetAsync, store, "Best", math.huge) -- want: non-json-number value,
