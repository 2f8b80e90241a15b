package sim

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/stores/wire"
)

// programID names a run's one program.
const programID = 1

// server is what the world knows of a game server.
type server struct {
	id      int
	wake    entry
	chance  stream
	players []protocol.Player
	pending bool
	closed  bool

	// What it has done since the clock last moved, and where the call stands whose
	// reply came last.
	instant      wire.Time
	instantSteps int
	instantFuel  int64
	file         string
	line         int
}

// load compiles the scripts, and reports whether they can be started.
func (r *run) load(root *protocol.Node) bool {
	r.deliver(protocol.Delivery{Kind: protocol.Load, Program: &protocol.Program{ID: programID, Root: root}})
	r.step(&server{})
	return r.tally.Errors == 0
}

func (r *run) startServer() {
	s := &server{id: len(r.servers) + 1}
	s.wake.server, s.chance = s, newStream(r.config.Seed, s.id, r.now)
	r.servers = append(r.servers, s)
	r.open++
	c := &r.config
	settings := &protocol.Settings{
		Program: programID, Seed: s.chance.Uint64(), JobID: s.chance.jobID(), Limits: c.Limits,
		Studio: c.Studio, APIAccess: c.APIAccess, Fuel: c.Fuel, Memory: c.Memory,
	}
	e := r.begin(ServerStarted, s.id)
	e.Text = settings.JobID
	r.emit(e)
	r.deliver(protocol.Delivery{Kind: protocol.Start, Settings: settings})
	r.step(s)
}

func (r *run) join(s *server, userID int64) {
	player := protocol.Player{UserID: userID, Name: "Player" + strconv.FormatInt(userID, 10)}
	s.players = append(s.players, player)
	r.addUsers(1)
	r.emitPlayer(PlayerJoined, s, player)
	r.deliver(protocol.Delivery{Kind: protocol.Join, Player: player})
	r.step(s)
}

// addUsers changes the count that the quotas grow with. Players who leave because
// their server closes count until the run ends, so that their saves have quota.
func (r *run) addUsers(n int) {
	r.users += n
	r.setUsers(r.users)
}

func (r *run) emitPlayer(kind EventKind, s *server, player protocol.Player) {
	e := r.begin(kind, s.id)
	e.Player = player
	r.emit(e)
}

// empty takes note that all of a server's players have gone.
func (r *run) empty(s *server) {
	for _, player := range s.players {
		r.emitPlayer(PlayerLeft, s, player)
	}
	s.players = nil
}

func (r *run) shutDown(s *server) {
	r.emit(r.begin(ServerClosing, s.id))
	r.empty(s)
	r.deliver(protocol.Delivery{Kind: protocol.Shutdown})
	r.step(s)
}

// forget takes note that a server is gone.
func (r *run) forget(s *server) {
	s.closed = true
	r.open--
	r.setPending(s, false)
	r.agenda.schedule(&s.wake, wire.Never)
	r.empty(s)
	r.emit(r.begin(ServerClosed, s.id))
}

func (r *run) setPending(s *server, pending bool) {
	if pending == s.pending {
		return
	}
	if s.pending = pending; pending {
		r.pending++
	} else {
		r.pending--
	}
}

// deliver adds to the input of the next step.
func (r *run) deliver(d protocol.Delivery) { r.input.Deliveries = append(r.input.Deliveries, d) }

// step runs s at the present instant, with what has been delivered.
func (r *run) step(s *server) {
	in, out := &r.input, &r.output
	in.Server, in.Now, r.stepping = s.id, r.now, s
	err := r.host.step(in, out)
	in.Deliveries = in.Deliveries[:0]
	if err != nil {
		r.fail(s, "", 0, err.Error())
		r.abort()
		return
	}
	r.receive(out.Events)
	r.pacer.work += stepWork + out.Fuel
	if out.Closed {
		r.forget(s)
		return
	}
	r.setPending(s, out.Pending)
	if out.Wake != wire.Never || s.wake.place > 0 {
		r.agenda.schedule(&s.wake, max(out.Wake, r.now))
	}
	if s.instant != r.now {
		s.instant, s.instantSteps, s.instantFuel = r.now, 0, 0
	}
	s.instantSteps++
	s.instantFuel += out.Fuel
	if s.instantSteps > r.instantSteps || s.instantFuel/instantFuelFactor > r.config.Fuel {
		r.stopRunaway(s)
	}
}

// instantFuelFactor is how many resumptions' fuel a server may spend in one instant.
const instantFuelFactor = 4

// stopRunaway ends a server that keeps the clock from moving. Fuel alone cannot,
// since each yield refills it.
func (r *run) stopRunaway(s *server) {
	if r.instantSteps == r.config.InstantSteps { // otherwise the user has asked to stop
		limit := fmt.Sprintf("ran %d times (the instant_steps limit)", r.instantSteps)
		if s.instantSteps <= r.instantSteps {
			limit = fmt.Sprintf("spent %d times the fuel limit of %d", instantFuelFactor, r.config.Fuel)
		}
		r.fail(s, s.file, s.line, "Script timeout: the server "+limit+" while the clock stood still; is there a loop that never waits?")
	}
	s.instantSteps, s.instantFuel = 0, 0
	r.deliver(protocol.Delivery{Kind: protocol.Crash})
	r.step(s)
}

// fail reports a limit that the world, not a script, ran into.
func (r *run) fail(s *server, file string, line int, text string) {
	e := r.begin(Error, s.id)
	e.File, e.Line, e.Text, e.Cause = file, line, text, protocol.Limit
	r.emit(e)
}

// receive handles the events of the server that is being stepped.
func (r *run) receive(events []protocol.Event) {
	s := r.stepping
	for i := range events {
		e := &events[i]
		switch e.Kind {
		case protocol.Request:
			r.send(s, e)
			continue
		case protocol.Kicked:
			if at := slices.Index(s.players, e.Player); at >= 0 {
				s.players = slices.Delete(s.players, at, at+1)
				r.addUsers(-1)
			}
		}
		r.relay(s.id, e)
	}
}
