local v, x, y = vector.create(3, -4), vector.create(1, 0, 0), vector.create(0, 1, 0)
gives("3, -4, 0 5 3", v, vector.magnitude(v), vector.dot(v, x))
gives("0, 0, 1 0, 1, 0", vector.cross(x, y), vector.normalize(y * 4))
gives("3, 4, 0 1, -1, 0", vector.abs(v), vector.sign(v))
gives("1, -2, 0 2, -2, 0", vector.floor(v / 2), vector.ceil(v / 2))
gives("3, 1, 0 0, -4, 0", vector.max(v, x, y), vector.min(v, x, y))
gives("1, 0, 0 0.5, 0.5, 0", vector.clamp(v, vector.zero, vector.one), vector.lerp(x, y, 0.5))
assert(vector.angle(x, y) == math.pi / 2 and vector.angle(x, y, -vector.one) == -math.pi / 2)
fails("invalid argument #3 to 'clamp' (max.y must be greater than or equal to min.y)", vector.clamp, v, y, x)

local function read(key)
	return v[key]
end
gives("3 -4", read("X"), read("y"))
fails("attempt to index vector with 'w'", read, "w")
