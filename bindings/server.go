package bindings

import (
	"path"
	"strings"

	"github.com/sandstore/sandstore/bindings/internal/calls"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/bindings/internal/services"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/vm"
	"github.com/sandstore/sandstore/stores/wire"
)

type server struct {
	tasks   *scheduler.Scheduler
	broker  *calls.Broker
	game    *services.Game
	globals *vm.Table
}

func newServer(settings *protocol.Settings, now wire.Time) *server {
	s := &server{tasks: scheduler.New(settings, now)}
	s.broker = calls.NewBroker(s.tasks)
	s.game = services.NewGame(s.broker)
	s.globals = newGlobals(s.tasks, s.game)
	s.tasks.Env = s.tasks.State.NewEnv(s.globals)
	return s
}

var scriptKey = vm.Name("script")

// start runs each script until it first yields. All of them are in the tree before the first runs.
func (s *server) start(scripts []*vm.Proto) {
	state := s.tasks.State
	threads := make([]*vm.Thread, len(scripts))
	for i, script := range scripts {
		env := state.NewEnv(s.globals)
		env.Set(scriptKey, s.game.AddScript(scriptName(script.Chunk.Name)))
		threads[i] = state.NewThread(state.Load(script, env).Value(), env)
	}
	for _, thread := range threads {
		s.tasks.Resume(thread)
	}
	s.tasks.RunDeferred()
}

// scriptName gives "Save" for "src/Save.server.luau".
func scriptName(file string) string {
	name := path.Base(file)
	return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".server")
}

func (s *server) deliver(d *protocol.Delivery) {
	switch d.Kind {
	case protocol.Reply:
		s.broker.Deliver(d.ID, d.Reply)
	case protocol.Join:
		s.game.Players.Join(d.Player)
	case protocol.Leave:
		s.game.Players.Leave(d.Player.UserID)
	case protocol.Shutdown:
		s.game.Shutdown()
	}
	s.tasks.RunDeferred()
}

func (s *server) endStep(out *protocol.Output) {
	s.broker.ReleaseQueued()
	s.tasks.RunDue()
	s.tasks.EndStep()
	s.broker.EndStep(out)
	if s.game.Closed() || s.tasks.Halted() {
		s.broker.Close()
		out.Closed, out.Pending, out.Wake = true, false, wire.Never
	} else if deadline := s.game.Deadline(); deadline != wire.Never {
		out.Pending, out.Wake = true, min(out.Wake, deadline)
	}
}
