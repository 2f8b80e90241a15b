package room

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/time/rate"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/findings"
	"github.com/sandstore/sandstore/stores/wire"
)

// The shared room's servers take turns on one goroutine, so each gets less than a
// room's own would. Work is in fuel, and its allowance is by virtual time.
const (
	seatFuel         = 5_000_000
	seatInstantSteps = 10_000
	seatWorkBurst    = 20 * seatFuel
	seatWorkRate     = 1_000_000
	seatStartsBurst  = 5 // and then one a second
)

// Seat is somebody's place in the shared room, where they have one game server.
type Seat struct {
	Name string
	// Instructor may also use the world's controls and those of every server, and
	// reads the output of all.
	Instructor bool
}

// ErrInstructorOnly refuses what a learner may not do in the shared room.
var ErrInstructorOnly = errors.New("in the shared world, only the instructor can do that")

var errTooOften = errors.New("the class shares this world, so wait a second between runs")

// seat is what the keeper knows of a Seat. It outlasts sessions.
type seat struct {
	Seat
	console console
	starts  *rate.Limiter
	stored  int // what its servers have added to the stores
}

// tenant is a game server in the shared room.
type tenant struct {
	seat    *seat // nil if a teleport or a Luau task started it
	charged int64 // of its work
	work    *rate.Limiter
	verdict string // why it must go
}

// ObeyAs is Obey for the shared room, where run and stop are commands like the
// others, and concern only the seat's own server.
func (r *Room) ObeyAs(ctx context.Context, who Seat, c Command) error {
	var game *Game
	switch c.Do {
	case "run", "add-server":
		var err error
		if game, err = r.keeper.house.config.prepare(c.Files); err != nil {
			return err
		}
	case "stop", "eval", "shut-down", "crash", "add-player", "leave":
	default:
		if !who.Instructor {
			return ErrInstructorOnly
		}
		return r.Obey(ctx, c)
	}
	return r.inside(ctx, func(k *keeper) error {
		if err := k.obeyAs(k.seatOf(who), c, game); err != nil {
			return err
		}
		k.revision++
		return k.session.Checkpoint()
	})
}

func (k *keeper) shared() bool { return k.seats != nil }

func (k *keeper) seatOf(who Seat) *seat {
	if k.seats[who] == nil {
		k.seats[who] = &seat{Seat: who, console: console{limits: k.console.limits}, starts: rate.NewLimiter(1, seatStartsBurst)}
		k.seats[who].console.clear(k.now(), k.blank)
	}
	return k.seats[who]
}

func (k *keeper) obeyAs(s *seat, c Command, game *Game) error {
	switch {
	case game != nil:
		return k.runSeat(s, game)
	case c.Do == "stop":
		k.vacate(s)
		return nil
	case c.Do == "eval" && c.Server == 0:
		var err error
		if c.Server, err = k.commandTarget(s); err != nil {
			return err
		}
	case !s.Instructor && k.ownerOf(c.Server) != s:
		return fmt.Errorf("server %d is not yours", c.Server)
	}
	return controls[c.Do](k, c)
}

// commandTarget returns the seat's server, or starts one without scripts.
func (k *keeper) commandTarget(s *seat) (int, error) {
	if own := k.serversOf(s); len(own) > 0 {
		return own[len(own)-1].ID(), nil
	} else if !s.starts.Allow() {
		return 0, errTooOften
	}
	server, err := k.startSeat(s, nil)
	if err != nil {
		return 0, err
	}
	return server.ID(), nil
}

func (k *keeper) ownerOf(server int) *seat {
	if t := k.tenants[server]; t != nil {
		return t.seat
	}
	return nil
}

func (k *keeper) serversOf(s *seat) []*sim.Server {
	return slices.DeleteFunc(slices.Clone(k.up), func(server *sim.Server) bool { return k.ownerOf(server.ID()) != s })
}

// vacate shuts a seat's server down, and crashes one that was still closing.
func (k *keeper) vacate(s *seat) {
	for _, server := range k.serversOf(s) {
		if server.State() == sim.Closing {
			server.Crash()
		} else {
			k.note(server, "The server shuts down.")
			server.Shutdown()
		}
	}
}

func (k *keeper) runSeat(s *seat, game *Game) error {
	if !s.starts.Allow() {
		return errTooOften
	}
	k.vacate(s)
	s.console.clear(k.now(), game)
	k.checker.AddProgram(game.Job.Root)
	server, err := k.startSeat(s, game.Job.Root)
	if errors.Is(err, sim.ErrSyntax) || err == nil && server.State() != sim.Running {
		return nil // the output says why
	} else if err != nil {
		return err
	}
	return k.addPlayer(server, Command{})
}

func (k *keeper) startSeat(s *seat, root *protocol.Node) (*sim.Server, error) {
	if most := k.house.config.Limits.SharedServers; len(k.up) >= most {
		return nil, fmt.Errorf("the shared world has its %d servers; wait for somebody to stop theirs", most)
	}
	k.stayUp()
	k.starting = s
	defer func() { k.starting = nil }()
	return k.session.Start(root, sim.ServerOptions{})
}

// observeSeats passes an event on to the seat that it concerns.
func (k *keeper) observeSeats(e *sim.Event) {
	if e.Kind == sim.ServerStarted {
		k.tenants[e.Server], k.starting = &tenant{seat: k.starting, work: rate.NewLimiter(seatWorkRate, seatWorkBurst)}, nil
	}
	s, held := k.ownerOf(e.Server), k.storage.universe.Held()
	grown := held - k.held
	k.held = held
	switch limit := k.house.config.Limits.SeatBytes; {
	case e.Server == 0 && k.starting != nil:
		k.starting.console.add(e) // a syntax error
	case s == nil && e.Kind == sim.PlayerJoined: // or one learner could fill the world
		k.tenants[e.Server].verdict = "in the shared world, a teleport gets no server of its own"
	case s == nil:
	case e.Changed():
		if s.stored = max(0, s.stored+grown); grown > 0 && s.stored > limit {
			k.tenants[e.Server].verdict = fmt.Sprintf("your servers have stored more than their %d MB of the shared world", limit/wire.MB)
		}
	default:
		s.console.add(e)
	}
}

// write adds a line about a server to the output, and to that of its seat.
func (k *keeper) write(line Line) {
	k.console.write(line, k.now())
	if s := k.ownerOf(line.Server); s != nil {
		s.console.write(line, k.now())
	}
}

func (k *keeper) addFinding(f *findings.Finding) {
	k.console.addFinding(f)
	if s := k.ownerOf(f.Server); s != nil && !slices.Contains(s.console.game.Silence, f.ID) {
		s.console.addFinding(f)
	}
}

// serveSeats serves the session until done, and crashes each server that takes
// more than its share.
func (k *keeper) serveSeats(done func() bool) {
	var greedy *sim.Server
	found := func() bool {
		greedy = k.findGreedy()
		return greedy != nil || done()
	}
	for k.session.Serve(found) == sim.Done && greedy != nil {
		k.write(Line{Tone: Failure, Server: greedy.ID(), Text: "The server was stopped: " + k.tenants[greedy.ID()].verdict + "."})
		greedy.Crash()
	}
}

func (k *keeper) findGreedy() *sim.Server {
	for _, server := range k.up {
		t := k.tenants[server.ID()]
		if work := server.Work(); work > t.charged {
			if !t.work.AllowN(k.now().UTC(), int(work-t.charged)) {
				t.verdict = "it worked so hard that the class's world fell behind; look for a loop that hardly waits"
			}
			t.charged = work
		}
		if t.verdict != "" {
			return server
		}
	}
	return nil
}

// For returns what a seat sees of the shared room: a learner, only their own
// servers and output.
func (s *State) For(who Seat) *State {
	if who.Instructor {
		return s
	}
	seen := *s
	seen.Output = s.outputs[who]
	seen.Servers = slices.DeleteFunc(slices.Clone(s.Servers), func(server Server) bool { return server.Owner != who })
	if seen.Others = len(s.Servers) - len(seen.Servers); len(seen.Servers) == 0 && s.Phase != Paused {
		seen.Phase = Ready
	}
	return &seen
}
