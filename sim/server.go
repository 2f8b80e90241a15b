package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/stores/wire"
)

// MaxServers is how many game servers a session may have open at once.
const MaxServers = 10_000

// ErrSyntax is the error of a game that cannot start. Error events have given the causes.
var ErrSyntax = errors.New("a script has a syntax error")

// ServerState is how far a server has got in its life.
type ServerState uint8

// The states of a server.
const (
	Running ServerState = iota
	Closing
	Closed
)

func (s ServerState) String() string { return [...]string{"running", "closing", "closed"}[s] }

// ServerOptions are what may differ between the servers of a session.
type ServerOptions struct {
	PlaceID   int64 // by default, the experience's start place
	Studio    bool  // be Studio, even if the Config is not
	NoScripts bool  // start none of the game's scripts; an eval can still require its modules
}

// Server is a game server. Its methods are those of its [Session].
type Server struct {
	session *Session
	host    *Host
	id      int // 0 for a scenario's own
	jobID   string
	root    *protocol.Node
	options ServerOptions

	wake      entry
	wakes     int
	work      int64
	chance    stream
	players   []Player
	departed  int // players who left as it began to close, and still count for the quotas
	pending   bool
	closing   bool
	closed    bool
	onClosed  []func()
	reserved  bool
	transient bool   // a teleport started it, and it closes when it is empty
	evals     []eval // that have not finished
	evalCount int64
	calls     *[recentCalls]uint64 // that faults have seen, each at its number modulo the length

	// What it has done since the clock last moved, and where the call stands whose
	// reply came last.
	instant      wire.Time
	instantSteps int
	instantFuel  int64
	file         string
	line         int
}

// Start starts a game server, and returns once each of its scripts has first
// yielded. A host compiles a game once, so root must never change; nil is an
// empty game.
func (s *Session) Start(root *protocol.Node, options ServerOptions) (*Server, error) {
	return s.start(root, options, "")
}

func (s *Session) start(root *protocol.Node, options ServerOptions, privateID string) (*Server, error) {
	if s.open == MaxServers {
		return nil, fmt.Errorf("at most %d servers can be open at once", MaxServers)
	}
	options.PlaceID = cmp.Or(options.PlaceID, protocol.PlaceID)
	server := &Server{session: s, id: len(s.servers) + 1, root: root, options: options, reserved: privateID != ""}
	settings, err := s.prepare(server)
	if err != nil {
		return nil, err
	}
	settings.PrivateServerID = privateID
	s.servers = append(s.servers, server)
	s.open++
	e := s.begin(ServerStarted, server.id)
	e.Text = server.jobID
	s.emit(e)
	server.tell(protocol.Delivery{Kind: protocol.Start, Settings: settings})
	return server, nil
}

// prepare loads a server's game, and draws its settings.
func (s *Session) prepare(server *Server) (*protocol.Settings, error) {
	if s.closing || s.aborted {
		return nil, ErrClosed
	}
	if server.host = s.host; s.config.Isolate {
		server.host = NewHost(s.config.Sandbox)
		server.host.stored = s.host.stored
	}
	program, err := s.load(server.host, server.root)
	if err != nil {
		server.releaseHost()
		return nil, err
	}
	c := &s.config
	server.wake.server, server.chance = server, newStream(c.Seed, cmp.Or(server.id, -1), s.now)
	settings := &protocol.Settings{
		Program: program, Seed: server.chance.Uint64(), JobID: server.chance.guid(), PlaceID: server.options.PlaceID,
		NoScripts: server.options.NoScripts, Limits: c.Limits,
		Studio: c.Studio || server.options.Studio, APIAccess: c.APIAccess, Fuel: c.Fuel, Memory: c.Memory,
	}
	server.jobID = settings.JobID
	return settings, nil
}

// load returns the number under which a host has compiled a game.
func (s *Session) load(host *Host, root *protocol.Node) (int, error) {
	if s.err = host.start(); s.err != nil {
		s.abort()
		return 0, s.err
	}
	if program, loaded := host.programs[root]; loaded {
		return program, nil
	}
	host.loads++
	before := s.tally.Errors
	s.deliver(protocol.Delivery{Kind: protocol.Load, Program: &protocol.Program{ID: host.loads, Root: cmp.Or(root, protocol.Tree())}})
	if s.step(&Server{session: s, host: host}); s.aborted {
		return 0, ErrClosed
	} else if s.tally.Errors > before {
		return 0, ErrSyntax
	}
	host.programs[root] = host.loads
	return host.loads, nil
}

// releaseHost closes a host that the server has to itself. No step of it may be running.
func (server *Server) releaseHost() {
	if server.host != server.session.host {
		server.host.Close()
	}
}

// Servers returns every server that the session has started, closed ones too, in
// the order of their ids. Do not change the list.
func (s *Session) Servers() []*Server { return s.servers }

// Server returns the server with that id, or nil.
func (s *Session) Server(id int) *Server {
	if id < 1 || id > len(s.servers) {
		return nil
	}
	return s.servers[id-1]
}

// ID counts the session's servers from 1. It is the Server of events.
func (server *Server) ID() int { return server.id }

// JobID returns what the server's scripts read as game.JobId on a live server.
func (server *Server) JobID() string { return server.jobID }

// Work returns the fuel that the server has spent so far.
func (server *Server) Work() int64 { return server.work }

// State returns how far the server has got in its life.
func (server *Server) State() ServerState {
	switch {
	case server.closed:
		return Closed
	case server.closing:
		return Closing
	}
	return Running
}

func (server *Server) stateError() error {
	if server.closed {
		return fmt.Errorf("server %d has closed", server.id)
	}
	return fmt.Errorf("server %d is shutting down", server.id)
}

// Shutdown begins to close the server, unless that has begun: its players leave,
// and its BindToClose callbacks get 30 seconds.
func (server *Server) Shutdown() {
	if s := server.session; server.State() == Running {
		server.closing = true
		s.emit(s.begin(ServerClosing, server.id))
		s.empty(server)
		server.tell(protocol.Delivery{Kind: protocol.Shutdown})
	}
}

// Crash ends the server at once, unless it has closed. None of its scripts runs
// again, and each request that is on its way lands or not, by the seed.
func (server *Server) Crash() {
	if s := server.session; !server.closed {
		s.emit(s.begin(ServerCrashed, server.id))
		server.tell(protocol.Delivery{Kind: protocol.Crash})
	}
}

// WhenClosed calls fn once the server has closed, which may be now.
func (server *Server) WhenClosed(fn func()) {
	if server.closed {
		fn()
	} else {
		server.onClosed = append(server.onClosed, fn)
	}
}

type eval struct {
	number int64
	done   func(results string, err error)
}

// Eval runs Luau on the server, with a JSON array as its "...", or "" for none.
// Source that is only an expression gives its value. The code may yield: done is
// called once, with the JSON array of its results, with its error, or with the
// news that the server has closed. Such an error is not an Error event.
func (server *Server) Eval(source, arguments string, done func(results string, err error)) {
	server.perform(protocol.Errand{Kind: protocol.Eval, Name: source, Data: arguments}, done)
}

// Execute is [Server.Eval] for a whole script. A result that JSON cannot hold,
// such as a function or an Instance, becomes null.
func (server *Server) Execute(source, arguments string, done func(results string, err error)) {
	server.perform(protocol.Errand{Kind: protocol.Execute, Name: source, Data: arguments}, done)
}

func (server *Server) perform(errand protocol.Errand, done func(string, error)) {
	if server.closed {
		done("", server.stateError())
		return
	}
	server.evalCount++
	errand.Number = server.evalCount
	server.evals = append(server.evals, eval{errand.Number, done})
	server.notify(errand)
}

func (server *Server) finish(errand *protocol.Errand) {
	at := slices.IndexFunc(server.evals, func(e eval) bool { return e.number == errand.Number })
	if at < 0 {
		return
	}
	done := server.evals[at].done
	server.evals = slices.Delete(server.evals, at, at+1)
	if errand.Error != "" {
		done("", errors.New(errand.Error))
	} else {
		done(errand.Data, nil)
	}
}

// forget takes note that a server is gone.
func (s *Session) forget(server *Server) {
	server.closed = true
	s.setPending(server, false)
	s.agenda.schedule(&server.wake, wire.Never)
	s.hub.Forget(server.id)
	if server.id != 0 {
		s.open--
		s.empty(server)
		s.addUsers(-server.departed)
		s.emit(s.begin(ServerClosed, server.id))
	}
	s.later(func() {
		evals, onClosed := server.evals, server.onClosed
		server.evals, server.onClosed, server.calls = nil, nil, nil
		for _, e := range evals {
			e.done("", fmt.Errorf("server %d closed before the eval returned", server.id))
		}
		for _, fn := range onClosed {
			fn()
		}
	})
}
