assert(DateTime.now():ToIsoDate() == "2026-01-01T00:00:00Z")

local at = DateTime.fromUniversalTime(1986, 9, 4, 20, 5, 7, 89)
assert(typeof(at) == "DateTime" and at.UnixTimestamp == 526248307 and tostring(at) == "526248307089")
assert(at == DateTime.fromUnixTimestampMillis(526248307089) and at ~= DateTime.fromUnixTimestamp(526248307))
assert(at == DateTime.fromLocalTime(1986, 9, 4, 20, 5, 7, 89) and at == DateTime.fromIsoDate("1986-09-04T20:05:07.089Z"))
local parts = at:ToUniversalTime()
assert(parts.Year == 1986 and parts.Month == 9 and parts.Day == 4 and at:ToLocalTime().Hour == 20)
assert(parts.Minute == 5 and parts.Second == 7 and parts.Millisecond == 89)

assert(DateTime.fromUniversalTime().UnixTimestamp == 0)
assert(DateTime.fromUniversalTime(1970, 1, 1, 2.5, 90, -10).UnixTimestamp == 2 * 3600 + 90 * 60 - 10)
assert(DateTime.fromUnixTimestampMillis(-1).UnixTimestamp == -1)
assert(DateTime.fromUnixTimestamp(-17987443200):ToIsoDate() == "1400-01-01T00:00:00Z")
assert(DateTime.fromUnixTimestamp(253402300799):ToIsoDate() == "9999-12-31T23:59:59Z")
assert(not pcall(DateTime.fromUnixTimestamp, 253402300800) and not pcall(DateTime.fromUnixTimestamp, 0 / 0))
assert(not pcall(DateTime.fromUniversalTime, 2023, 2, 29) and not pcall(DateTime.fromUniversalTime, 2024, 13))
assert(DateTime.fromIsoDate("yesterday") == nil and DateTime.fromIsoDate("2023-02-29T00:00:00Z") == nil)

for format, expected in {
	["LT|LTS"] = "8:05 PM|8:05:07 PM",
	["L|l|LL|ll"] = "09/04/1986|9/4/1986|September 4, 1986|Sep 4, 1986",
	["LLL|lll"] = "September 4, 1986 8:05 PM|Sep 4, 1986 8:05 PM",
	["LLLL|llll"] = "Thursday, September 4, 1986 8:05 PM|Thu, Sep 4, 1986 8:05 PM",
	["YY YYYY M MM MMM MMMM"] = "86 1986 9 09 Sep September",
	["D DD DDD DDDD d dd ddd dddd"] = "4 04 247 247 4 Th Thu Thursday",
	["H HH h hh m mm s ss S SS SSS A a"] = "20 20 8 08 5 05 7 07 0 08 089 PM pm",
	["YYYYMMDD [at 2006] HH["] = "19860904 at 2006 20[",
} do
	local text = at:FormatUniversalTime(format, "en-us")
	assert(text == expected and text == at:FormatLocalTime(format, "en-us"), text)
end

print("done")
