local b = buffer.create(8)
buffer.writei32(b, 0, -2)
gives("-2 254 -2 65534", buffer.readi8(b, 0), buffer.readu8(b, 0), buffer.readi16(b, 0), buffer.readu16(b, 0))
gives("-2 4294967294 8", buffer.readi32(b, 0), buffer.readu32(b, 0), buffer.len(b))
buffer.writef32(b, 4, 0.1)
gives("0.10000000149011612", buffer.readf32(b, 4))
buffer.writef64(b, 0, 0.1)
gives("0.1", buffer.readf64(b, 0))

-- No pattern of bits reads as anything but a number.
buffer.fill(b, 0, 255)
gives("number nan", type(buffer.readf64(b, 0)), buffer.readf64(b, 0))

buffer.writebits(b, 5, 12, 0x123)
gives("291 31 1 0", buffer.readbits(b, 5, 12), buffer.readbits(b, 0, 5), buffer.readbits(b, 17, 1), buffer.readbits(b, 64, 0))
fails("bit count is out of range of [0; 32]", buffer.readbits, b, 0, 33)

local text = buffer.fromstring("abcdefg")
buffer.copy(text, 1, text, 0, 3)
buffer.writestring(text, 4, "XYZ", 1)
buffer.fill(text, 5, 46)
gives("aabcX.. bc", buffer.tostring(text), buffer.readstring(text, 2, 2))
fails("string length overflow", buffer.writestring, text, 0, "a", 2)

for _, call in {
	{ buffer.readu8, b, -1 },
	{ buffer.readf64, b, 1 },
	{ buffer.writeu16, b, 7, 0 },
	{ buffer.readbits, b, 60, 5 },
	{ buffer.readbits, b, 2 ^ 62, 1 },
	{ buffer.fill, b, 9, 0 },
	{ buffer.copy, b, 2, text },
} do
	fails("buffer access out of bounds", unpack(call))
end
fails("invalid argument #1 to 'create' (size)", buffer.create, -1)
