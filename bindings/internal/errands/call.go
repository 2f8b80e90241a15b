package errands

import (
	"slices"
	"sync"

	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/compile"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// call is a script's function that runs for the world, and has not returned.
type call struct {
	thread *vm.Thread
	died   func() // nil once it has returned
}

// relay is Luau because a native cannot call a function that yields. Without
// lines, it shows in tracebacks as a built-in.
var relay = sync.OnceValue(func() *vm.Proto {
	proto, err := compile.Source("relay", "local returned, fn, arguments = ... returned(fn(arguments()))")
	if err != nil {
		panic(err)
	}
	clear(proto.Lines)
	return proto
})

// Call runs fn, which may yield, on a new thread, with the results of arguments.
// Then it calls returned with fn's results, or else died, if the thread ends in an
// error or is cancelled.
func (d *Desk) Call(fn vm.Value, arguments func(*vm.Thread) []vm.Value, returned func(*vm.Thread, vm.Args), died func()) {
	state, env := d.Tasks.State, d.Tasks.Env
	c := &call{state.NewThread(state.Load(relay(), env).Value(), env), died}
	d.calls = append(d.calls, c)
	d.Tasks.DeferThread(c.thread,
		state.NewNative("", func(t *vm.Thread, results vm.Args) vm.Value {
			returned(t, results)
			c.died = nil
			return vm.None
		}).Value(),
		fn,
		state.NewNative("", func(t *vm.Thread, _ vm.Args) vm.Value { return t.Return(arguments(t)...) }).Value())
}

// NoArguments is for a [Desk.Call] without arguments.
func NoArguments(*vm.Thread) []vm.Value { return nil }

// EndStep takes note of the calls that have ended.
func (d *Desk) EndStep() {
	if len(d.calls) == 0 {
		return
	}
	d.calls = slices.DeleteFunc(d.calls, func(c *call) bool {
		ended := c.thread.Status() == vm.Dead
		if ended && c.died != nil {
			c.died()
		}
		return ended
	})
}

// Finish tells the world that the Eval or Perform of that number has ended.
func (d *Desk) Finish(number int64, results, failure string) {
	d.Tell(scheduler.Site{}, protocol.Errand{Kind: protocol.Finished, Number: number, Data: results, Error: failure})
}
