-- sandstore: limits=off
local function raises(expected: string, f, ...)
	local ok, message = pcall(f, ...)
	assert(not ok and message == expected, `expected "{expected}", got "{message}"`)
end

local store = game:GetService("DataStoreService"):GetDataStore("Values")
local function refuses(expected: string, value)
	raises(expected, store.SetAsync, store, "key", value)
	raises(expected, store.UpdateAsync, store, "key", function()
		return value
	end)
end

store:SetAsync("key", { flag = false, number = 0.1, text = "é", nan = 0 / 0, inf = math.huge, bytes = buffer.fromstring("\xFF\0"), ids = { [7] = 1 } })
local saved = store:GetAsync("key")
assert(saved.flag == false and saved.number == 0.1 and saved.text == "é" and saved.nan ~= saved.nan and saved.inf == math.huge)
assert(buffer.tostring(saved.bytes) == "\xFF\0" and saved.ids["7"] == 1 and saved.ids[7] == nil)
store:SetAsync("key", false)
assert(store:GetAsync("key") == false)

local cannot = "104: Cannot store %s in data store. Data stores can only accept valid UTF-8 characters."
refuses(cannot:format("string"), "\xC3")
refuses(cannot:format("Array"), { print })
refuses(cannot:format("Dictionary"), { deep = { game } })
refuses(cannot:format("Instance"), workspace)
refuses("Invalid table key type used", { [{}] = 1 })
local cyclic = { string.rep("x", 100_000) }
cyclic[2] = cyclic
refuses("tables cannot be cyclic", cyclic)

-- The limit counts the JSON, with its quotes and escapes.
local tooLarge = "105: Serialized value exceeds 4MB limit."
store:SetAsync("large", string.rep("x", 4194302))
refuses(tooLarge, string.rep("x", 4194303))
refuses(tooLarge, string.rep('"', 2097152))
local doubling = { table.create(100_000) }
for _ = 1, 100 do
	doubling = { doubling, doubling }
end
refuses(tooLarge, doubling)
assert(store:GetAsync("key") == false)

print("done")
