// Package plain runs Luau with the standard library and print, and nothing of Roblox. It serves the
// engine's tests, and comparisons with the reference interpreter.
package plain

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/sandstore/sandstore/runtime/luau/compile"
	"github.com/sandstore/sandstore/runtime/luau/lib"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// World is a state and its globals, which stay open to changes until the first Run.
type World struct {
	State   *vm.State
	Globals *vm.Table
}

type wallClock struct{ start time.Time }

func (wallClock) Now() time.Time     { return time.Now() }
func (c wallClock) Clock() float64   { return time.Since(c.start).Seconds() }
func (wallClock) RandomSeed() uint64 { return 1 }

// New returns a world whose print writes to out.
func New(out io.Writer) *World {
	s := vm.NewState()
	w := &World{State: s, Globals: lib.Open(s, wallClock{time.Now()})}
	w.Globals.Set(vm.Name("_G"), w.Globals.Value())
	w.Globals.Set(vm.Name("print"), s.NewNative("print", func(t *vm.Thread, args vm.Args) vm.Value {
		words := make([]string, len(args))
		for i, arg := range args {
			words[i] = t.ToString(arg)
		}
		fmt.Fprintln(out, strings.Join(words, "\t"))
		return vm.None
	}).Value())
	return w
}

// Run runs a chunk in an environment of its own, and returns its results. An error ends with a traceback.
func (w *World) Run(name, source string) ([]vm.Value, error) {
	main, err := compile.Source(name, source)
	if err != nil {
		return nil, err
	}
	w.Globals.Freeze()
	env := w.State.NewEnv(w.Globals)
	thread := w.State.NewThread(w.State.Load(main, env).Value(), env)
	results, failure := thread.Resume(nil)
	if failure != nil {
		return nil, fmt.Errorf("%w\n%s", failure, lib.Traceback(thread, 0))
	}
	if thread.Status() != vm.Dead {
		return nil, fmt.Errorf("%s: the chunk yielded", name)
	}
	return results, nil
}
