// Package services is the global game and the engine's services that save code
// leans on: Players, HttpService, RunService and Workspace. It mounts the two
// store services beside them, and it sees a server through its shutdown.
package services

import (
	"slices"

	"github.com/sandstore/sandstore/bindings/internal/calls"
	"github.com/sandstore/sandstore/bindings/internal/datastore"
	"github.com/sandstore/sandstore/bindings/internal/datatypes"
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/memorystore"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/vm"
	"github.com/sandstore/sandstore/stores/wire"
)

// Libraries take an id of 0 for an unpublished place, and then do not save.
const (
	gameID  = 1_000_000_001
	placeID = 2_000_000_001
)

// Game is a server's DataModel.
type Game struct {
	instance.Instance
	Players   *Players
	Workspace *instance.Instance

	tasks   *scheduler.Scheduler
	scripts *instance.Instance

	onClose  []vm.Value
	closers  []*vm.Thread // the callbacks of onClose that have not returned
	deadline wire.Time    // of the shutdown; wire.Never before it
}

// NewGame returns the game of a server that starts now, with all its services.
func NewGame(broker *calls.Broker) *Game {
	s := broker.Scheduler.State
	g := &Game{
		Players: newPlayers(broker), Workspace: instance.New(s, workspaceClass),
		tasks: broker.Scheduler, scripts: instance.New(s, scriptServiceClass), deadline: wire.Never,
	}
	g.Init(s, gameClass, g)
	g.SetName("Game")
	run := instance.New(s, runServiceClass)
	run.SetName("Run Service")
	for _, service := range []*instance.Instance{
		g.Workspace, &g.Players.Instance, g.scripts, run, newHTTPService(s), datastore.New(broker), memorystore.New(broker),
	} {
		service.SetParent(&g.Instance)
	}
	return g
}

var gameClass = object.Define(object.Class{Name: "DataModel", Super: instance.Class, Members: []object.Member{
	object.Method("GetService", "(className: string): Instance", "The service of that class.",
		func(g *Game, t *vm.Thread, args object.Args) vm.Value {
			service := g.ChildOfClass(args.String(0))
			if service.IsNil() {
				panic(t.Errorf("'%s' is not a valid Service name, or is not emulated", args.String(0)))
			}
			return service
		}),
	object.Method("FindService", "(className: string): Instance?", "The service of that class, or nil if it is not emulated.",
		func(g *Game, _ *vm.Thread, args object.Args) vm.Value { return g.ChildOfClass(args.String(0)) }),
	object.Method("BindToClose", "(callback: (Enum.CloseReason) -> ())", "Makes a shutdown wait, for at most 30 seconds, until the callback returns.",
		func(g *Game, _ *vm.Thread, args object.Args) vm.Value {
			if g.closing() {
				panic(object.Errorf("BindToClose failed because the model is already being closed."))
			}
			g.onClose = append(g.onClose, args.Function(0))
			return vm.None
		}),
	object.Property("JobId", "string", "Tells this server from all others; empty in Studio.", func(g *Game, _ *vm.Thread) vm.Value {
		if g.tasks.Settings.Studio {
			return vm.String("")
		}
		return vm.String(g.tasks.Settings.JobID)
	}),
	constant("GameId", "number", "The id of the experience.", vm.Int(gameID)),
	constant("PlaceId", "number", "The id of the place.", vm.Int(placeID)),
	constant("PlaceVersion", "number", "How often the place has been published.", vm.Int(1)),
	constant("PrivateServerId", "string", "Empty, since every server is public.", vm.String("")),
	constant("PrivateServerOwnerId", "number", "0, since every server is public.", vm.Int(0)),
}})

func constant(name, signature, help string, value vm.Value) object.Member {
	return object.Property(name, signature, help, func(instance.Any, *vm.Thread) vm.Value { return value })
}

// InstanceLibrary is the global Instance.
var InstanceLibrary = vm.SharedTable(vm.Func("new", func(t *vm.Thread, args vm.Args) vm.Value {
	t.Spend(100)
	className := object.Args(args).String(0)
	made, ok := datastore.NewOptions(t.State(), className)
	if !ok {
		panic(t.Errorf(`Unable to create an Instance of type "%s": it is not creatable, or is not emulated`, className))
	}
	return made.Value()
}))

// AddScript returns a new Script in ServerScriptService.
func (g *Game) AddScript(name string) vm.Value {
	script := instance.New(g.tasks.State, scriptClass)
	script.SetName(name)
	script.SetParent(g.scripts)
	return script.Value()
}

func (g *Game) closing() bool { return g.deadline != wire.Never }

// Shutdown begins to close the server. The handlers of PlayerRemoving start first,
// but the players are still listed when the callbacks of BindToClose start, so
// that both usual ways to save at shutdown work as they do on Roblox.
func (g *Game) Shutdown() {
	if g.closing() {
		return
	}
	s := g.tasks
	g.deadline = s.Now.Add(protocol.CloseTimeout)
	reason := "DeveloperShutdown"
	if len(g.Players.present) == 0 && !s.Settings.Studio {
		reason = "ServerEmpty"
	}
	for _, fn := range g.onClose {
		g.closers = append(g.closers, s.State.NewThread(fn, s.Env))
	}
	g.Players.removeAll(func() {
		for _, thread := range g.closers {
			s.DeferThread(thread, datatypes.CloseReason.Item(s.State, reason))
		}
	})
}

// Deadline returns when a server that is closing will stop waiting, or wire.Never.
func (g *Game) Deadline() wire.Time { return g.deadline }

// Closed reports whether the server has finished closing.
func (g *Game) Closed() bool {
	if !g.closing() {
		return false
	}
	g.closers = slices.DeleteFunc(g.closers, func(t *vm.Thread) bool { return t.Status() == vm.Dead })
	return len(g.closers) == 0 || g.tasks.Now >= g.deadline
}
