package errands

import (
	"slices"

	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// call is a script's function that runs for the world, and has not ended.
type call struct {
	thread *vm.Thread
	done   Done // nil once it has been told
}

// Done is told how a call ended. t is the call's thread, and is nil if that was
// cancelled or ran out of fuel, which is then the failure.
type Done func(t *vm.Thread, results vm.Args, failure *scheduler.Failure)

// Do runs work on a thread, which building a value needs, while no other is running.
func (d *Desk) Do(work func(t *vm.Thread)) {
	d.Tasks.Spawn(d.Tasks.State.NewNative("", func(t *vm.Thread, _ vm.Args) vm.Value {
		work(t)
		return vm.None
	}).Value())
}

// Call defers a call of fn, which may yield, and tells done once when it has ended.
func (d *Desk) Call(fn vm.Value, args []vm.Value, done Done) {
	c := &call{done: done}
	c.thread, args = d.Tasks.Follow(fn, args, func(results vm.Args, failure *scheduler.Failure) {
		done(c.thread, results, failure)
		c.done = nil
	})
	d.calls = append(d.calls, c)
	d.Tasks.DeferThread(c.thread, args...)
}

// EndStep takes note of the calls whose threads have ended.
func (d *Desk) EndStep() {
	if d.ordered = 0; len(d.calls) == 0 {
		return
	}
	d.calls = slices.DeleteFunc(d.calls, func(c *call) bool {
		ended := c.thread.Status() == vm.Dead
		if ended && c.done != nil {
			c.done(nil, nil, &scheduler.Failure{Text: "the thread was stopped"})
		}
		return ended
	})
}

// Finish tells the world that the Eval or Perform of that number has ended.
func (d *Desk) Finish(number int64, results, failure string) {
	d.Tell(scheduler.Site{}, protocol.Errand{Kind: protocol.Finished, Number: number, Data: results, Error: failure})
}
