package bindings

import (
	"github.com/sandstore/sandstore/bindings/internal/calls"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/bindings/internal/scripts"
	"github.com/sandstore/sandstore/bindings/internal/services"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/stores/wire"
)

type server struct {
	tasks   *scheduler.Scheduler
	broker  *calls.Broker
	game    *services.Game
	scripts *scripts.Runner
}

func newServer(program *scripts.Program, settings *protocol.Settings, now wire.Time) *server {
	s := &server{tasks: scheduler.New(settings, now)}
	s.broker = calls.NewBroker(s.tasks)
	s.game = services.NewGame(s.broker)
	s.scripts = scripts.NewRunner(program, s.tasks, s.game, newGlobals(s.tasks, s.game))
	return s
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
