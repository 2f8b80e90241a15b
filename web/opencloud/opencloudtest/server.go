// Package opencloudtest gives a Go test an Open Cloud server on a fresh universe:
//
//	s := opencloudtest.New(t)
//
// Send requests to s.URL, for universe 1, with [Key] in x-api-key. The clock
// stands still unless a script waits or [Server.Advance] moves it.
package opencloudtest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/web/opencloud"
)

// Key opens the universe, with every scope.
const Key = "test-key"

// Server listens on loopback until its test ends.
type Server struct {
	URL      string
	Keys     *opencloud.KeyRing
	Universe *opencloud.Universe

	tb      testing.TB
	session *sim.Session
	game    *sim.Server // for Eval
}

// New starts a server. Each option may change the world's configuration, which is
// the default one without latency.
func New(tb testing.TB, options ...func(*sim.Config)) *Server {
	tb.Helper()
	config := sim.DefaultConfig()
	config.Latency = 0
	for _, option := range options {
		option(&config)
	}
	room, observe := opencloud.NewSessionRoom(), config.OnEvent
	config.OnEvent = func(e *sim.Event) {
		if room.Observe(e); observe != nil {
			observe(e)
		}
	}
	ctx, stop := context.WithCancel(context.Background())
	tb.Cleanup(stop)
	session, err := sim.New(config).Open(ctx)
	if err != nil {
		tb.Fatal(err)
	}
	room.Attach(session, nil)
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		session.Serve(nil)
		_, _ = session.Close() // its error is the test's own Checkpoint's
	}()

	s := &Server{Keys: opencloud.NewKeyRing(), Universe: opencloud.NewUniverse(opencloud.MainUniverse, room), tb: tb, session: session}
	listener := httptest.NewServer(opencloud.NewHandler(s.Keys, http.NotFoundHandler()))
	s.URL = listener.URL
	tb.Cleanup(func() {
		listener.Close()
		s.Universe.Close()
		stop()
		<-closed
	})
	if err := s.Keys.Add(opencloud.Key{Secret: Key}, s.Universe); err != nil {
		tb.Fatal(err)
	}
	return s
}

// Do calls fn with the session, between two of its steps.
func (s *Server) Do(fn func(*sim.Session)) {
	s.tb.Helper()
	if err := s.session.Do(func() { fn(s.session) }); err != nil {
		s.tb.Fatal(err)
	}
}

// Advance moves the clock, and returns once it has.
func (s *Server) Advance(d time.Duration) {
	s.tb.Helper()
	s.Do(func(session *sim.Session) { session.Skip(d) })
	for left := d; left > 0; {
		s.Do(func(session *sim.Session) { _, _, left = session.Pace() })
	}
}

// Eval runs Luau on a game server, always the same one, and returns its results as a JSON array.
func (s *Server) Eval(source string) (results string) {
	s.tb.Helper()
	ended := make(chan error, 1)
	s.Do(func(session *sim.Session) {
		if s.game == nil {
			var err error
			if s.game, err = session.Start(nil, sim.ServerOptions{}); err != nil {
				ended <- err
				return
			}
		}
		s.game.Eval(source, "", func(returned string, err error) {
			results = returned
			ended <- err
		})
	})
	if err := <-ended; err != nil {
		s.tb.Fatal(err)
	}
	return results
}
