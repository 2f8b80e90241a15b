local shared, cyclic, deep, wide = { 1 }, {}, {}, {}
cyclic.self = cyclic
for _ = 1, 5000 do
	deep = { deep }
end
for _ = 1, 60 do
	wide = { wide, wide }
end
for i, value in ipairs({
	0.5, -7, 2 ^ 53, true, false, "", "é\0\n", "\255", string.rep("x", 5000000),
	{}, { 1, { 2, { three = 3 } } }, { "kept", lost = true }, { [1001] = "id", [0] = "zero" }, { [true] = 1 },
	{ z = 1, y = 2, x = 3 }, { a = shared, b = shared }, setmetatable({ a = 1 }, { __index = { b = 2 } }),
	cyclic, deep, wide, print, { print }, coroutine.create(function() end), newproxy(), store, Enum.SortDirection.Ascending,
}) do
	try(store, "SetAsync", "key" .. i, value)
	try(store, "GetAsync", "key" .. i)
end

local copy = { n = 1 }
store:SetAsync("copy", copy)
copy.n = 2
store:GetAsync("copy").n = 3
show((store:GetAsync("copy")))
