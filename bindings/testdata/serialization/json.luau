local function raises(expected: string, f, ...)
	local ok, message = pcall(f, ...)
	assert(not ok and message == expected, `expected "{expected}", got "{message}"`)
end

local http = game:GetService("HttpService")
local function encodes(value, expected: string)
	local json = http:JSONEncode(value)
	assert(json == expected, json)
end

encodes({}, "[]")
encodes(nil, "null")
encodes({ 1, 2, size = 2, [true] = 1 }, "[1,2]")
encodes({ 1, nil, 3 }, "[1,null,3]")
encodes({ [501] = true }, '{"501":true}')
encodes({ [-2.9] = false }, '{"-2":false}')
encodes(setmetatable({}, { __index = { 1 }, __len = error, __iter = error }), "[]")
encodes({ print, game, vector.one }, "[null,null,null]")
encodes({ 0.1, 1e20, 1e21, 1.5e300, 1e-6, -1e-7, 2 ^ 53 }, "[0.1,100000000000000000000,1e21,1.5e300,0.000001,-1e-7,9007199254740992]")
encodes('"\\/\n\0\31\127é<', '"\\"\\\\/\\n\\u0000\\u001F\127é<"')
encodes(0 / 0, '{"m":null,"t":"numeric","v":"nan"}')
encodes(-math.huge, '{"m":null,"t":"numeric","v":"-inf"}')
encodes(buffer.fromstring("hi"), '{"m":null,"t":"buffer","base64":"aGk="}')

local cyclic = {}
cyclic.inner = { cyclic }
raises("tables cannot be cyclic", http.JSONEncode, http, cyclic)
raises("Invalid table key type used", http.JSONEncode, http, { [true] = 1 })
raises("Can't convert to JSON", http.JSONEncode, http, { ["\xFF"] = 1 })

local nested = {}
for _ = 2, 300 do
	nested = { nested }
end
assert(#http:JSONEncode(nested) == 600)
raises("Can't convert to JSON", http.JSONEncode, http, { nested })

local decoded = http:JSONDecode(' {"a": [1, null, -2.5e1], "b": null, "c": "\\u00e9\\ud83d\\ude00\\/", "c2": {}} ')
assert(decoded.a[1] == 1 and decoded.a[2] == nil and decoded.a[3] == -25 and decoded.b == nil and decoded.c == "é😀/")
assert(buffer.tostring(http:JSONDecode('{"m":null,"t":"buffer","zbase64":"KLUv/SACEQAAaGk="}')) == "hi")
assert(http:JSONDecode('{"t":"numeric","v":"nan"}').t == "numeric", "only the null marks a tagged value")
for _, text in { "", "{", "[1,]", "{'a':1}", '{"a":1,}', "01", "1.", "+1", "nan", '"\n"', '"\\x"', "[] []", "[]\0", string.rep("[", 1e6) } do
	raises("Can't parse JSON", http.JSONDecode, http, text)
end

print("done")
