-- Reads of library functions are remembered, but never past a change.
local function floor()
	return math.floor(1.5)
end
gives("1 1", floor(), floor())
getfenv().math = {
	floor = function()
		return "mine"
	end,
}
gives("mine", floor())
getfenv().math = nil
gives("1", floor())

local function score()
	points = (points or 0) + 1
	return points
end
gives("1 2", score(), score())
local separate = { points = 40 }
setfenv(score, separate)
gives("41 41 2", score(), separate.points, points)

gives("3", loadstring("return 1 + ...")(2))
gives("nil chunk:1: Expected identifier when parsing expression, got <eof>", loadstring("return 1 +", "=chunk"))

local names = table.create(201)
for i = 1, 201 do
	names[i] = "v" .. i
end
gives(
	"nil big:1: Out of local registers when trying to allocate v201: exceeded limit 200",
	loadstring("local " .. table.concat(names, ",") .. " = ...", "=big")
)
