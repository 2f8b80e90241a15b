// Package errands carries a server's business with the world, other than its
// store calls: messages, purchases, teleports, and the commands of a scenario.
//
// A method returns [Desk.Ask], which parks the thread until the answer comes, or
// calls [Desk.Tell] when it needs none. [Desk.Call] runs a script's function for
// the world, and eval.go builds on that. Values cross as JSON, in values.go.
package errands

import (
	"fmt"

	"github.com/sandstore/sandstore/bindings/internal/codec"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

const (
	errandFuel     = 2000
	errandBytes    = 500
	maxStepErrands = 100_000
)

// Desk holds the unfinished errands of one server.
type Desk struct {
	Tasks *scheduler.Scheduler

	asked   uint64
	ordered int // in this step
	waiting map[uint64]*question
	open    map[subject]int // counts those in waiting
	calls   []*call
	codec   codec.Codec
}

// Of returns the desk of a server.
func Of(s *vm.State) *Desk {
	d := vm.Local[Desk](s)
	d.Tasks = s.Host.(*scheduler.Scheduler)
	return d
}

// Then is what a method does with a successful answer. It ends as a native does.
type Then func(t *vm.Thread, answer *protocol.Errand) vm.Value

// NoResults is the Then of a method that returns nothing.
func NoResults(*vm.Thread, *protocol.Errand) vm.Value { return vm.None }

type subject struct {
	kind protocol.ErrandKind
	name string
}

type question struct {
	subject
	thread *vm.Thread
	then   Then
	answer *protocol.Errand
}

// Tell sends an errand that has no answer.
func (d *Desk) Tell(site scheduler.Site, errand protocol.Errand) {
	d.asked++
	e := d.Tasks.Emit(protocol.Ask, site)
	e.ID, e.Errand = d.asked, &errand
}

// Order is [Desk.Tell] at the running thread's place and expense. An answer is ignored.
func (d *Desk) Order(t *vm.Thread, errand protocol.Errand) {
	if d.ordered++; d.ordered > maxStepErrands {
		message := fmt.Sprintf("Request limit: a server may ask for %d messages, prompts or teleports without a pause", maxStepErrands)
		panic(&vm.Error{Value: vm.String(message), Fatal: true})
	}
	t.Reserve(errandBytes + len(errand.Data))
	t.Spend(errandFuel)
	d.Tell(scheduler.SiteOf(t), errand)
}

// Ask sends an errand, and goes on with then once it has succeeded. The method returns its result.
func (d *Desk) Ask(t *vm.Thread, errand protocol.Errand, then Then) vm.Value {
	t.CheckYieldable()
	d.Order(t, errand)
	if d.waiting == nil {
		d.waiting, d.open = map[uint64]*question{}, map[subject]int{}
	}
	q := &question{subject: subject{errand.Kind, errand.Name}, thread: t, then: then}
	d.open[q.subject]++
	d.waiting[d.asked] = q
	return t.Await(q)
}

// Awaits reports whether an errand of that kind and name is unanswered.
func (d *Desk) Awaits(kind protocol.ErrandKind, name string) bool {
	return d.open[subject{kind, name}] > 0
}

// Answer resumes the thread that asked, unless it has stopped waiting.
func (d *Desk) Answer(id uint64, answer *protocol.Errand) {
	q := d.waiting[id]
	if q == nil {
		return
	}
	delete(d.waiting, id)
	if d.open[q.subject]--; d.open[q.subject] == 0 {
		delete(d.open, q.subject)
	}
	if q.thread.Waiter() == q {
		q.answer = answer
		d.Tasks.Resume(q.thread)
	}
}

// Resumed goes on with the method. If it was a script that resumed the thread,
// the method returns what the script passed.
func (q *question) Resumed(t *vm.Thread, args vm.Args) vm.Value {
	switch {
	case q.answer == nil:
		return t.Return(args...)
	case q.answer.Error != "":
		panic(object.Errorf("%s", q.answer.Error))
	}
	return q.then(t, q.answer)
}
