package sim_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/sandstore/sandstore/sim"
)

func TestRunSaysWhyAScriptDidNotReturn(t *testing.T) {
	for source, want := range map[string]string{
		`error("no")`:                     "eval:1: no",
		`local = 1`:                       "Expected identifier",
		`coroutine.yield()`:               "will never come",
		`while true do task.wait(60) end`: "after 24 hours",
		`return print`:                    "only what a data store could hold",
	} {
		session := must(sim.New(sim.DefaultConfig()).Open(t.Context()))
		server := must(session.Start(nil, sim.ServerOptions{}))
		if _, err := server.Run(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", source, err, want)
		}
		if results, err := server.Run(`return select("#", ...), ...`, nil, "a"); err != nil || len(results) != 3 || results[2] != "a" {
			t.Errorf("after %s, the next script gave %v, %v", source, results, err)
		}
		must(session.Close())
		if _, err := server.Run(`return 1`); err == nil {
			t.Error("a closed server ran a script")
		}
	}
}

func TestRunEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	session := must(sim.New(sim.DefaultConfig()).Open(ctx))
	defer session.Close()
	server := must(session.Start(nil, sim.ServerOptions{}))
	cancel()
	if _, err := server.Run(`while true do task.wait() end`); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPokeKeepsToTheLimitsOfAStore(t *testing.T) {
	session := must(sim.New(sim.DefaultConfig()).Open(t.Context()))
	defer session.Close()
	if err := session.Poke("S", "k", "<a&b>"); err != nil || session.Peek("S", "k") != `"<a&b>"` {
		t.Errorf("got %s, %v", session.Peek("S", "k"), err)
	}
	if err := session.Poke("S", strings.Repeat("k", 51), 1); err == nil {
		t.Error("a key of 51 characters was taken")
	}
	if err := session.Poke("S", "k", nil); err != nil || session.Peek("S", "k") != "" {
		t.Errorf("nil left %s, %v", session.Peek("S", "k"), err)
	}
}
