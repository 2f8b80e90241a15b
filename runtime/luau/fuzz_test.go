package luau_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/sandstore/sandstore/runtime/luau/internal/plain"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// runBriefly runs source on little fuel, with the globals a and b. It returns the
// script's own error, and fails the test on a fault of the engine's.
func runBriefly(t *testing.T, source, a, b string) error {
	world := plain.New(io.Discard)
	world.Globals.Set(vm.Name("a"), vm.String(a))
	world.Globals.Set(vm.Name("b"), vm.String(b))
	world.State.AllowFuel(200_000)
	_, err := world.Run("fuzz", source)
	if failure, ok := errors.AsType[*vm.Error](err); ok && failure.Fatal {
		if failure.Error() != vm.TimeoutMessage {
			t.Fatal(err)
		}
		return nil
	}
	return err
}

func FuzzRun(f *testing.F) {
	for _, source := range []string{
		`local function f(a, ...) return select("#", ...), ... end return f(f(1, 2, f()), f(nil, nil))`,
		`local t = {1, 2, x = 3} for k, v in t do t[k] = nil t[v + 1] = k end return #t, next(t), unpack(t, -1, 4)`,
		`local c = coroutine.wrap(function(...) return xpcall(coroutine.yield, debug.traceback, ...) end) c(1, 2) return c(c())`,
		"local o = setmetatable({}, {__index = function(t, k) return rawget end, __call = pcall, __concat = type}) return o:m(o(o)) .. o, `{o}`",
		`local n = 0 for i = 3, 1, -1 do repeat local g = function() n += i end g() if n > 4 then continue end until g end return n // 2`,
		`local t = table.create(4, "x") table.sort(t, function(a, b) table.clear(t) return a < b end) table.move(t, 1, 3, 2) table.insert(t, 2, 0)`,
		`local b = buffer.create(8) buffer.writef64(b, 0, 0/0) return buffer.readbits(b, 3, 32), utf8.offset("é", 2), os.date("!%x", 1e9), vector.one * 2`,
	} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) { _ = runBriefly(t, source, "", "") })
}

// FuzzPatterns holds the four functions that take patterns to one answer.
func FuzzPatterns(f *testing.F) {
	f.Add("key = (a (b)) 12", "(%w+)%s*=%s*(%b())()")
	f.Add("THE (quick) fox", "%f[%a][^%l-]-.?$")
	f.Add("abab", "(a*b)%1")
	f.Fuzz(func(t *testing.T, subject, pattern string) {
		const source = `
			pcall(string.gsub, a, ".", b)
			local ok, from, to = pcall(string.find, a, b)
			local matched, first = pcall(string.match, a, b)
			if not (ok and matched) or string.find(b, "\0", 1, true) or not string.find(b, "[%^$*+?.(%[%%-]") then return end
			assert((from == nil) == (first == nil), "match")
			assert(from == nil or from >= 1 and to >= from - 1 and to <= #a, "range")
			local same, count = string.gsub(a, b, "%0", 1)
			assert(same == a and count == (if from then 1 else 0), "gsub")
			assert(string.sub(b, 1, 1) == "^" or string.gmatch(a, b)() == first, "gmatch")`
		if err := runBriefly(t, source, subject, pattern); err != nil {
			t.Error(err)
		}
	})
}

func FuzzPackAndFormat(f *testing.F) {
	f.Add("<!4i3 Xi8 s2 z c5 >d B", "\x01\x02\x03\x00\x02\x00hiz\x00fives12345678\xff")
	f.Add("%5.2f %-3d %q %s %#x %c %e %*", "a\n\x00")
	f.Fuzz(func(t *testing.T, format, data string) {
		const source = `
			pcall(string.format, a, 1.5, -2, b, b, 255, 65, 1e300, {})
			pcall(string.unpack, a, b)
			pcall(os.date, a, #b)
			local ok, packed = pcall(string.pack, a, #b, 1, b, "z", "c", 4, 5)
			if not ok then return end
			local fixed, size = pcall(string.packsize, a)
			assert(not fixed or size == #packed, "packsize")
			local values = { string.unpack(a, packed) }
			assert(values[#values] == #packed + 1, "unpack")`
		if err := runBriefly(t, source, format, data); err != nil {
			t.Error(err)
		}
	})
}

func TestChainedPcallsStayOffTheGoStack(t *testing.T) {
	err := runBriefly(t, `local results = { pcall(unpack(table.create(1000, pcall))) } error(results[#results])`, "", "")
	if err == nil || !strings.Contains(err.Error(), "C stack overflow") {
		t.Errorf("got %v", err)
	}
}
