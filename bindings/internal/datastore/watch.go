package datastore

import (
	"github.com/sandstore/sandstore/bindings/internal/calls"
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/runtime/luau/vm"
	"github.com/sandstore/sandstore/stores/wire"
)

// watch polls a key for the callbacks of OnUpdate. The first poll only learns what the key holds.
type watch struct {
	store   *store
	key     string
	site    scheduler.Site
	changed instance.Signal
	known   bool
	value   string
	writes  int // by this server, which make a poll in flight out of date
}

func (s *store) onUpdate(t *vm.Thread, args object.Args) vm.Value {
	key, callback := args.String(0), args.Function(1)
	raiseIf(s.limits().CheckKey(s.target.Scope, key))
	w := s.watches[key]
	if w == nil {
		if s.watches == nil {
			s.watches = map[string]*watch{}
		}
		w = &watch{store: s, key: key, site: scheduler.SiteOf(t)}
		s.watches[key] = w
		scheduler.Of(t).Defer(w)
	}
	return w.changed.Connect(t, callback)
}

// Live is always true, so that Run can forget a watch that has lost its callbacks.
func (*watch) Live() bool { return true }

func (w *watch) Run() {
	if w.changed.Listeners() == 0 {
		delete(w.store.watches, w.key)
		return
	}
	broker := w.store.target.Broker
	s := broker.Scheduler
	s.BackgroundAt(s.Now.Add(wire.Seconds(broker.Limits.Server.OnUpdateSeconds)), w)
	s.Spawn(vm.Pcall.Value(), s.State.NewNative("OnUpdate", w.poll).Value())
}

func (w *watch) poll(t *vm.Thread, _ vm.Args) vm.Value {
	c, writes := w.store.begin(t, wire.OnUpdate, wire.OpGet, w.key), w.writes
	c.Site = w.site
	return c.Send(t, func(_ *calls.Call, t *vm.Thread, reply *wire.Reply) vm.Value {
		if !w.known {
			w.known, w.value = true, reply.Value
		} else if w.writes == writes && reply.Value != w.value {
			w.notify(t, reply.Value)
		}
		return vm.None
	})
}

func (w *watch) notify(t *vm.Thread, json string) {
	w.known, w.value = true, json
	t.Spend(50 * w.changed.Listeners())
	w.changed.Fire(scheduler.Of(t), w.store.target.Broker.Decode(t, json))
}
