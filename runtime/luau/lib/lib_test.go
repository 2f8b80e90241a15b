package lib_test

import (
	"errors"
	"io"
	"testing"
	"time"

	"github.com/sandstore/sandstore/runtime/luau/compile"
	"github.com/sandstore/sandstore/runtime/luau/internal/plain"
	"github.com/sandstore/sandstore/runtime/luau/lib"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// The behaviour of each function is tested in Luau, under ../testdata/lib.

type fixedHost struct{ seed uint64 }

func (fixedHost) Now() time.Time {
	return time.Date(2026, 1, 1, 2, 0, 0, 0, time.FixedZone("east", 2*3600))
}
func (fixedHost) Clock() float64       { return 1.5 }
func (h fixedHost) RandomSeed() uint64 { return h.seed }

// function returns a Go function that runs source, in one state, with arguments for its `...`.
func function(tb testing.TB, host lib.Host, source string) func(args ...vm.Value) ([]vm.Value, *vm.Error) {
	tb.Helper()
	main, err := compile.Source("test", source)
	if err != nil {
		tb.Fatal(err)
	}
	s := vm.NewState()
	globals := lib.Open(s, host)
	globals.Freeze()
	env := s.NewEnv(globals)
	fn := s.Load(main, env).Value()
	return func(args ...vm.Value) ([]vm.Value, *vm.Error) { return s.NewThread(fn, env).Resume(nil, args...) }
}

func TestTimeAndSeedComeFromTheHost(t *testing.T) {
	for seed := range uint64(3) {
		var generator lib.PCG32
		generator.Seed(seed)
		_, err := function(t, fixedHost{seed}, `
			local seed, first = ...
			assert(os.time() == 1767225600 and os.clock() == 1.5)
			assert(os.date() == "Thu Jan  1 00:00:00 2026")
			assert(math.random() == first)
			math.randomseed(seed)
			assert(math.random() == first)
		`)(vm.Int(int(seed)), vm.Number(generator.Float64()))
		if err != nil {
			t.Error(err)
		}
	}
}

// Each of these is one call that does far more work than its fuel allows, on input that is free.
func TestLongCallsRunOutOfFuel(t *testing.T) {
	for _, call := range []string{
		`string.rep("x", 1e8)`,
		`string.find(text, "b")`,
		`string.find(text, "b", 1, true)`,
		`string.match(text, "%d")`,
		`string.match(text, "%bab")`,
		`string.match(text, ".-b")`,
		`string.match("", text)`,
		`string.gmatch(text, "a*")()`,
		`string.gsub(text, "", "")`,
		`string.split(text, "")`,
		`string.upper(text)`,
		`string.reverse(text)`,
		`string.format("%q", text)`,
		`string.format("%s", text)`,
		`string.pack("c100000000", "")`,
		`string.unpack("z", text)`,
		`tonumber(text, 16)`,
		`assert(false, text)`,
		`error(text)`,
		`loadstring(text)`,
		`os.date(text)`,
		`utf8.len(text)`,
		`utf8.offset(text, #text)`,
		`utf8.nfcnormalize(text)`,
		`table.create(1e7)`,
		`table.clone(list)`,
		`table.clear(list)`,
		`table.concat(list)`,
		`table.find(list, 1)`,
		`table.insert(list, 1, 0)`,
		`table.remove(list, 1)`,
		`table.maxn(list)`,
		`table.move(list, 1, #list, -5)`,
		`table.move({}, 1, 1e7, 1)`,
		`table.sort(list)`,
		`buffer.create(1e8)`,
		`buffer.fill(bytes, 0, 1)`,
		`buffer.copy(bytes, 0, bytes)`,
		`buffer.tostring(bytes)`,
		`coroutine.resume(coroutine.create(string.rep), "x", 1e8)`,
	} {
		world := plain.New(io.Discard)
		inputs, err := world.Run("inputs", `return string.rep("a", 4e5), table.create(1e5, 0), buffer.create(4e5)`)
		if err != nil {
			t.Fatal(err)
		}
		for i, name := range []string{"text", "list", "bytes"} {
			world.Globals.Set(vm.Name(name), inputs[i])
		}
		world.State.AllowFuel(20_000)
		_, err = world.Run("call", "pcall(function() "+call+" end)")
		if failure, ok := errors.AsType[*vm.Error](err); !ok || failure.Error() != vm.TimeoutMessage {
			t.Errorf("%s: got %v, want the timeout", call, err)
		}
	}
}

func BenchmarkOpen(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		lib.Open(vm.NewState(), fixedHost{})
	}
}

func BenchmarkCall(b *testing.B) {
	for name, call := range map[string]string{
		"format": `string.format("%s/%d %x %.2f", "key", i, i, i / 7)`,
		"match":  `string.match("User_123456", "^User_(%d+)$")`,
		"gsub":   `string.gsub("the quick brown fox", "%s+", "_")`,
		"pow":    `math.pow(1.07, i % 100)`,
		"random": `math.random(100)`,
	} {
		b.Run(name, func(b *testing.B) {
			run := function(b, fixedHost{}, "for i = 1, ... do "+call+" end")
			b.ReportAllocs()
			b.ResetTimer()
			if _, err := run(vm.Int(b.N)); err != nil {
				b.Fatal(err)
			}
		})
	}
}
