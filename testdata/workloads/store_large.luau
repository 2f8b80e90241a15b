-- 40 saves of a 2 MB world, each read back.
local store = game:GetService("DataStoreService"):GetDataStore("Worlds")

local blocks = table.create(50000)
for i = 1, 50000 do
	blocks[i] = { X = i % 256, Y = i // 256, Material = "stone" }
end
for i = 1, 40 do
	blocks[1].X = i
	store:SetAsync("World", blocks)
	blocks = store:GetAsync("World")
end
print(#blocks, blocks[1].X)
