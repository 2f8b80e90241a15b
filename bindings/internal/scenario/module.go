// Package scenario is the module "@sandstore", as a scenario's own server sees it.
//
// Most of its functions only carry their arguments to the world as a command,
// and bring back the results; package sim/scenario gives them their meaning. What
// stays here is what holds Luau values: tests, invariants, and comparison.
package scenario

import (
	"fmt"

	"github.com/sandstore/sandstore/bindings/internal/datatypes"
	"github.com/sandstore/sandstore/bindings/internal/errands"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// Path is what a scenario requires.
const Path = "@sandstore"

// module is what one scenario has declared.
type module struct {
	tests      map[string]vm.Value
	invariants []invariant
	servers    map[float64]vm.Value // by id, so that each has one handle
}

type invariant struct {
	name  string
	check vm.Value
	site  scheduler.Site
}

var library = vm.SharedTable(
	vm.Func("test", declareTest), vm.Func("always", declareInvariant), vm.Func("equal", equal),
	command("start", asServer), command("serverOf", asServer), command("servers", asServers),
	command("move", nil), command("purchase", nil), command("receipts", nil), command("buyGamePass", nil),
	command("peek", nil), command("poke", nil), command("entries", nil), command("versions", nil),
	command("snapshot", nil), command("flush", nil), command("publish", nil), command("usage", nil),
	command("fault", asFault), command("outage", asFault), command("clearFaults", nil), command("allowErrors", nil),
)

var (
	serverMeta = methods("server", "join", "leave", "move", "purchase", "eval", "shutdown", "crash", "players", "state", "output")
	faultMeta  = methods("fault", "remove", "hits")

	idKey, seedKey, randomKey = vm.Name("id"), vm.Name("seed"), vm.Name("random")
)

// New returns the module, for a run with that seed.
func New(s *vm.State, seed uint64) vm.Value {
	*vm.Local[module](s) = module{tests: map[string]vm.Value{}, servers: map[float64]vm.Value{}}
	sim := s.CloneTable(library)
	sim.Set(seedKey, vm.Number(float64(seed)))
	sim.Set(randomKey, datatypes.NewRandom(s, seed))
	sim.Freeze()
	return sim.Value()
}

// command declares a function that the world carries out. wrap, if set, is applied to its result.
func command(name string, wrap func(*vm.Thread, vm.Value) vm.Value) vm.Field {
	return vm.Func(name, func(t *vm.Thread, args vm.Args) vm.Value { return send(t, name, args, wrap) })
}

// methods returns the metatable of a handle, which is a table with an id.
func methods(class string, names ...string) *vm.Table {
	var meta *vm.Table
	var fields []vm.Field
	for _, name := range names {
		fields = append(fields, vm.Func(name, func(t *vm.Thread, args vm.Args) vm.Value {
			if self := args.At(0).AsTable(); self == nil || self.Metatable() != meta {
				panic(t.Errorf("Expected ':' not '.' calling member function %s", name))
			}
			return send(t, class+":"+name, args, nil)
		}))
	}
	meta = vm.SharedTable(
		vm.Field{Name: "__index", Value: vm.SharedTable(fields...).Value()},
		vm.Func("__tostring", func(t *vm.Thread, args vm.Args) vm.Value {
			return vm.String(class + " " + t.CheckTable(args, 0).Get(idKey).String())
		}))
	return meta
}

func send(t *vm.Thread, name string, args vm.Args, wrap func(*vm.Thread, vm.Value) vm.Value) vm.Value {
	desk := errands.Of(t.State())
	json, err := desk.EncodeList(t, args)
	if err != nil {
		panic(t.Errorf("%s takes only what a data store could hold: %s", name, err))
	}
	return desk.Ask(t, protocol.Errand{Kind: protocol.Command, Name: name, Data: json}, func(t *vm.Thread, answer *protocol.Errand) vm.Value {
		results := desk.DecodeList(t, answer.Data)
		if wrap != nil && !results[0].IsNil() {
			return wrap(t, results[0])
		}
		return t.Return(results...)
	})
}

func handle(value vm.Value, meta *vm.Table) vm.Value {
	value.AsTable().SetMetatable(meta)
	value.AsTable().Freeze()
	return value
}

func asFault(_ *vm.Thread, value vm.Value) vm.Value { return handle(value, faultMeta) }

func asServer(t *vm.Thread, value vm.Value) vm.Value {
	servers := vm.Local[module](t.State()).servers
	id, _ := value.AsTable().Get(idKey).AsNumber()
	if _, known := servers[id]; !known {
		servers[id] = handle(value, serverMeta)
	}
	return servers[id]
}

func asServers(t *vm.Thread, value vm.Value) vm.Value {
	list := value.AsTable()
	for i := range list.Len() {
		list.SetInt(i+1, asServer(t, list.GetInt(i+1)))
	}
	return value
}

func declareTest(t *vm.Thread, args vm.Args) vm.Value {
	tests, name, body := vm.Local[module](t.State()).tests, t.CheckString(args, 0), t.CheckFunction(args, 1)
	if _, taken := tests[name]; taken {
		panic(t.Errorf("there is already a test named %q", name))
	}
	tests[name] = body
	return send(t, "test", vm.Args{vm.String(name)}, nil)
}

func declareInvariant(t *vm.Thread, args vm.Args) vm.Value {
	m, site := vm.Local[module](t.State()), scheduler.SiteOf(t)
	m.invariants = append(m.invariants, invariant{t.CheckString(args, 0), t.CheckFunction(args, 1), site})
	errands.Of(t.State()).Tell(site, protocol.Errand{Kind: protocol.Watch})
	return vm.None
}

// Perform runs the test that a notice names. An error in it is an uncaught one.
func Perform(s *vm.State, notice *protocol.Errand) {
	desk := errands.Of(s)
	desk.Call(vm.Local[module](s).tests[notice.Name], nil, func(t *vm.Thread, _ vm.Args, failure *scheduler.Failure) {
		switch {
		case failure == nil:
			desk.Finish(notice.Number, "", "")
		case t == nil:
			desk.Finish(notice.Number, "", failure.Text)
		default:
			desk.Tasks.Report(failure)
		}
	})
}

// Verify runs the invariants. One that throws or returns false gives an Error event.
func Verify(s *vm.State) {
	desk := errands.Of(s)
	for _, inv := range vm.Local[module](s).invariants {
		desk.Call(inv.check, nil, func(_ *vm.Thread, results vm.Args, failure *scheduler.Failure) {
			if failure == nil && !vm.RawEqual(results.At(0), vm.False) {
				return
			}
			text := fmt.Sprintf("invariant %q does not hold", inv.name)
			if failure != nil {
				text += ": " + failure.Text
			} else if reason, ok := results.At(1).ToText(); ok {
				text += ": " + reason
			}
			desk.Tasks.Emit(protocol.Error, inv.site).Text = text
		})
	}
}
