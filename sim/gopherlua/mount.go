// Package gopherlua gives the scripts of a gopher-lua state Roblox's
// DataStoreService and MemoryStoreService:
//
//	err := gopherlua.Mount(L, server)
//
// It implements neither. Each call, read or assignment that a Lua script makes
// on a Roblox object is carried out by Luau on a game server (bridge.luau), so the
// results, errors, budgets, latency and faults are that server's.
//
// Tables are copied each way, and Roblox's objects appear as userdata (values.go).
// A Lua function, such as a transform, runs on a Lua thread of its own, for as
// long as a Luau thread is calling it (callback.go).
//
// A call moves the virtual clock until it has returned. It never yields a Lua
// coroutine, since gopher-lua cannot yield across pcall. For calls that overlap,
// use task.spawn.
package gopherlua

import (
	_ "embed"
	"regexp"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandstore/sandstore/runtime/luau/vm"
	"github.com/sandstore/sandstore/sim"
)

//go:embed bridge.luau
var bridgeSource string

const (
	modulePath    = "@gopherlua"
	requestSource = `local request = require("` + modulePath + `") request.give(pcall(request.take()))`
)

// bridge joins one Lua state to one game server.
type bridge struct {
	state  *lua.LState
	server *sim.Server
	luau   *vm.Table // what bridge.luau exports

	meta    *lua.LTable // of every proxy
	proxies map[vm.Value]weak.Pointer[lua.LUserData]
	sweepAt int // the count of proxies at which to forget the collected ones

	running   *callback // nil while the state's own goroutine has control
	callbacks map[*callback]bool
	reapAt    int         // the count of callbacks at which to end the abandoned ones
	spare     *lua.LState // a thread whose callback has returned
}

// request is something for the server to do: a function of bridge.luau, and its arguments.
type request struct {
	operation string
	args      []lua.LValue
}

// outcome is what pcall gives. After a failure, the first value is the error.
type outcome struct {
	ok     bool
	values []lua.LValue
}

// Mount sets the globals game, Instance, Enum, DateTime, task and typeof in
// state to those of server, which must not be in the sandbox.
//
// From then on the state and the server's session belong to one goroutine.
// Close the session first: that may still run Lua, as for game:BindToClose.
func Mount(state *lua.LState, server *sim.Server) error {
	b := &bridge{state: state, server: server, proxies: map[vm.Value]weak.Pointer[lua.LUserData]{}, callbacks: map[*callback]bool{}}
	export := vm.SharedNative("export", func(_ *vm.Thread, args vm.Args) vm.Value {
		b.luau = args[0].AsTable()
		return vm.None
	})
	if err := b.run(bridgeSource, export.Value()); err != nil {
		return err
	}
	b.meta = state.SetFuncs(state.NewTable(), map[string]lua.LGFunction{
		"__index": b.forward("index"), "__newindex": b.forward("assign"), "__eq": b.forward("equal"), "__tostring": b.forward("tostring"),
	})
	for name, value := range b.export("globals").AsTable().All {
		state.SetGlobal(name.String(), b.toLua(value)[0])
	}
	server.WhenClosed(func() {
		for c := range b.callbacks {
			b.abandon(c)
		}
	})
	return nil
}

func (b *bridge) export(name string) vm.Value { return b.luau.Get(vm.String(name)) }

// run runs Luau that requires module.
func (b *bridge) run(source string, module vm.Value) error {
	err := b.server.Provide(modulePath, module)
	if err == nil {
		_, err = b.server.Run(source)
	}
	return err
}

// forward returns a Lua function that has the server carry out an operation, on
// the bound arguments and then its own.
func (b *bridge) forward(operation string, bound ...lua.LValue) lua.LGFunction {
	return func(thread *lua.LState) int {
		r := request{operation, append(bound[:len(bound):len(bound)], stack(thread)...)}
		var result outcome
		if b.running != nil {
			result = b.running.ask(r)
		} else {
			result = b.ask(r)
		}
		if !result.ok {
			raise(thread, result.values[0])
		}
		for _, value := range result.values {
			thread.Push(value)
		}
		return len(result.values)
	}
}

// ask carries out a request on a new thread of the server.
func (b *bridge) ask(r request) (result outcome) {
	err := b.run(requestSource, vm.SharedTable(
		vm.Func("take", func(t *vm.Thread, _ vm.Args) vm.Value { return b.returnRequest(t, r) }),
		vm.Func("give", func(_ *vm.Thread, args vm.Args) vm.Value {
			result = b.outcomeOf(args)
			return vm.None
		}),
	).Value())
	if err != nil {
		return outcome{values: []lua.LValue{lua.LString(err.Error())}}
	}
	return result
}

// returnRequest ends a native with the arguments for pcall.
func (b *bridge) returnRequest(t *vm.Thread, r request) vm.Value {
	return t.Return(append([]vm.Value{b.export(r.operation)}, b.toLuau(t, r.args...)...)...)
}

// outcomeOf reads the results of pcall.
func (b *bridge) outcomeOf(results vm.Args) outcome {
	return outcome{results[0].Truthy(), b.toLua(results[1:]...)}
}

func stack(thread *lua.LState) []lua.LValue {
	values := make([]lua.LValue, thread.GetTop())
	for i := range values {
		values[i] = thread.Get(i + 1)
	}
	return values
}

var bridgePlace = regexp.MustCompile(`^eval:\d+: `)

// raise throws an error in Lua. One that names its place in bridge.luau names the Lua caller's instead.
func raise(thread *lua.LState, failure lua.LValue) {
	message, isText := failure.(lua.LString)
	if !isText {
		thread.Error(failure, 0)
	}
	text := string(message)
	if place := bridgePlace.FindString(text); place != "" {
		text = text[len(place):]
		if caller := thread.Where(1); caller != "" && caller != "[G]:" {
			text = caller + " " + text
		}
	}
	thread.Error(lua.LString(text), 0)
}
