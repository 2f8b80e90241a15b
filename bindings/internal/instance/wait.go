package instance

import (
	"container/list"
	"fmt"
	"time"

	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// patience is how long WaitForChild waits before it warns.
const patience = 5 * time.Second

// childWait is a thread in WaitForChild. As a task, it is the timeout or the warning.
type childWait struct {
	*scheduler.Pause
	parent   *Instance
	name     string
	element  *list.Element
	found    *Instance
	site     scheduler.Site
	timesOut bool
}

func (in *Instance) waitForChild(t *vm.Thread, args object.Args) vm.Value {
	name := args.String(0)
	if name == "" {
		panic(object.Errorf("WaitForChild called with an empty child name."))
	}
	if child := in.Child(name); child != nil {
		return child.Value()
	}
	s, w := in.tasks(), &childWait{parent: in, name: name, site: scheduler.SiteOf(t), timesOut: args.Has(1)}
	w.Pause = scheduler.NewPause(t, func(*vm.Thread) vm.Value { return ValueOf(w.found) })
	if w.timesOut {
		s.After(args.Number(1), w)
	} else {
		s.After(patience.Seconds(), w)
	}
	if in.node.awaited == nil {
		in.node.awaited = map[string]*list.List{}
	}
	if in.node.awaited[name] == nil {
		in.node.awaited[name] = list.New()
	}
	w.element = in.node.awaited[name].PushBack(w)
	return w.Await()
}

func (in *Instance) childArrived(child *Instance) {
	waits := in.node.awaited[child.node.name]
	if waits == nil {
		return
	}
	delete(in.node.awaited, child.node.name)
	for e := waits.Front(); e != nil; e = e.Next() {
		w := e.Value.(*childWait)
		w.found = child
		in.tasks().Continue(w.Pause)
	}
}

func (w *childWait) Live() bool { return w.found == nil && w.Pause.Live() }

func (w *childWait) Run() {
	if !w.timesOut {
		text := fmt.Sprintf(`Infinite yield possible on '%s:WaitForChild("%s")'`, w.parent.FullName(), w.name)
		w.parent.tasks().Emit(protocol.Warn, w.site).Text = fmt.Sprintf("%s\n  %s:%d", text, w.site.File, w.site.Line)
		return
	}
	waits := w.parent.node.awaited[w.name]
	if waits.Remove(w.element); waits.Len() == 0 {
		delete(w.parent.node.awaited, w.name)
	}
	w.Pause.Run()
}
