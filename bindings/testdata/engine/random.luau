local a, b = Random.new(7), Random.new(7.9)
assert(typeof(a) == "Random" and a:NextNumber() == b:NextNumber())
assert(Random.new(2 ^ 53):NextNumber() == Random.new(0):NextNumber())
assert(Random.new():NextNumber() ~= Random.new():NextNumber())

local clone = a:Clone()
local expected = a:NextInteger(1, 1e15)
assert(clone:NextInteger(1, 1e15) == expected and expected > 2 ^ 32)

local seen = {}
for _ = 1, 300 do
	seen[a:NextInteger(3, 1)] = true
	local number = a:NextNumber(-2, 2)
	assert(number >= -2 and number <= 2)
	assert(math.abs(vector.magnitude(a:NextUnitVector()) - 1) < 1e-6)
end
assert(#seen == 3 and not seen[0] and a:NextInteger(5, 5) == 5)

local orders, count = {}, 0
for _ = 1, 200 do
	local list = { 1, 2, 3 }
	a:Shuffle(list)
	count += if orders[table.concat(list)] then 0 else 1
	orders[table.concat(list)] = true
end
assert(count == 6)
assert(not pcall(a.Shuffle, a, { 1, nil, 3 }) and not pcall(a.Shuffle, a, table.freeze({ 1, 2 })))

local http = game:GetService("HttpService")
local hex = "[0-9A-F]"
local guid = `{hex:rep(8)}%-{hex:rep(4)}%-4{hex:rep(3)}%-[89AB]{hex:rep(3)}%-{hex:rep(12)}`
for _ = 1, 50 do
	assert(http:GenerateGUID():match("^{" .. guid .. "}$") and http:GenerateGUID(false):match(`^{guid}$`))
end
assert(http:GenerateGUID() ~= http:GenerateGUID())
assert(http:UrlEncode("a.b/Z9 é@[`{") == "a%2Eb%2FZ9%20%C3%A9%40%5B%60%7B")

print("done")
