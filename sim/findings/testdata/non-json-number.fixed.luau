local store = game:GetService("DataStoreService"):GetDataStore("Data")

pcall(store.SetAsync, store, "Stats", { Kills = 0, Ratios = { 1, 1e308 }, Word = "nan", Bytes = buffer.create(4) })
