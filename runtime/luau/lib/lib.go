// Package lib is Luau's standard library.
//
// [Open] gives a state its globals. Each library is one file, and one frozen table that all states
// share, so opening costs a single small table. What a library remembers, such as the position of
// math.random and the compiled string patterns, belongs to the state.
//
// Nothing here touches the world. The time and the random seed come from a [Host], local time is
// UTC, and print, require and _G are left to the embedder.
//
// Results, error messages and limits agree with the reference interpreter on x86-64, on every
// architecture. A function whose work depends on its input pays for that work in fuel.
package lib

import (
	"time"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// Host is all that the library knows of the world.
type Host interface {
	// Now is the time of os.time and os.date.
	Now() time.Time
	// Clock is the result of os.clock, in seconds.
	Clock() float64
	// RandomSeed is read once, by [Open], to seed math.random.
	RandomSeed() uint64
}

// local is the library's data in one state.
type local struct {
	host     Host
	random   PCG32
	patterns [patternCacheSize]*pattern
}

func localOf(t *vm.Thread) *local { return vm.Local[local](t.State()) }

var globals = vm.SharedTable(append(baseFunctions,
	constant("_VERSION", vm.String("Luau")),
	constant("bit32", bit32Library.Value()),
	constant("buffer", bufferLibrary.Value()),
	constant("coroutine", coroutineLibrary.Value()),
	constant("debug", debugLibrary.Value()),
	constant("math", mathLibrary.Value()),
	constant("os", osLibrary.Value()),
	constant("string", stringLibrary.Value()),
	constant("table", tableLibrary.Value()),
	constant("utf8", utf8Library.Value()),
	constant("vector", vectorLibrary.Value()),
)...)

// Open returns a new table of globals, which the caller may add to and should then freeze. It also
// sets the metatables of strings and vectors.
func Open(s *vm.State, host Host) *vm.Table {
	data := vm.Local[local](s)
	data.host = host
	data.random.Seed(host.RandomSeed())
	s.SetKindMetatable(vm.KindString, stringMetatable)
	s.SetKindMetatable(vm.KindVector, vectorMetatable)
	return s.CloneTable(globals)
}

func constant(name string, value vm.Value) vm.Field { return vm.Field{Name: name, Value: value} }
