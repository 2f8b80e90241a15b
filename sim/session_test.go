package sim_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/sandbox"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/faults"
	"github.com/sandstore/sandstore/stores/wire"
)

func ExampleSession() {
	session, err := sim.New(sim.DefaultConfig()).Open(context.Background())
	if err != nil {
		panic(err)
	}
	defer session.Close() //nolint:errcheck // only a sandbox or a checkpoint can fail
	server, err := session.Start(nil, sim.ServerOptions{})
	if err != nil {
		panic(err)
	}
	if _, err := session.Faults().Add(session.Now(), faults.Fault{Kind: faults.CommitThenFail, Times: 1}); err != nil {
		panic(err)
	}
	server.Eval(`
		local store = game:GetService("DataStoreService"):GetDataStore("Coins")
		local ok = pcall(store.SetAsync, store, "User_1", ...)
		return ok, (store:GetAsync("User_1"))`, "[10]",
		func(results string, err error) { fmt.Println(results, err) })
	fmt.Println(session.Run(time.Minute, nil))
	// Output:
	// [false,10] <nil>
	// idle
}

// serve runs a session on a goroutine of its own, until stop, which returns its summary.
func serve(t *testing.T, config sim.Config) (s *sim.Session, do func(func()), stop func() *sim.Summary) {
	ctx, cancel := context.WithCancel(t.Context())
	s, err := sim.New(config).Open(ctx)
	if err != nil {
		t.Fatal(err)
	}
	closed := make(chan *sim.Summary)
	go func() {
		s.Serve(nil)
		summary, _ := s.Close()
		closed <- summary
	}()
	do = func(fn func()) {
		if err := s.Do(fn); err != nil {
			t.Fatal(err)
		}
	}
	return s, do, func() *sim.Summary { cancel(); return <-closed }
}

func launch(t *testing.T, s *sim.Session, source string) {
	if err := s.Launch(sim.Job{Root: protocol.Tree(sim.Source{Name: "a.luau", Text: source}), Servers: 1}); err != nil {
		t.Error(err)
	}
}

func TestSkipMovesAPausedClockExactly(t *testing.T) {
	config, ticks := sim.DefaultConfig(), 0
	config.OnEvent = func(e *sim.Event) {
		if e.Kind == sim.Print {
			ticks++
		}
	}
	s, do, stop := serve(t, config)
	do(func() {
		s.SetPaused(true)
		launch(t, s, `while true do task.wait(7) print() end`)
		s.Skip(time.Minute)
	})
	for left := time.Minute; left > 0; {
		do(func() { _, _, left = s.Pace() })
	}
	do(func() {})
	if summary := stop(); ticks != 8 || summary.Elapsed != time.Minute {
		t.Errorf("%d ticks in %v", ticks, summary.Elapsed)
	}
	if err := s.Do(func() {}); !errors.Is(err, sim.ErrClosed) {
		t.Errorf("a closed session answered %v", err)
	}
}

func TestAnIdleClockMovesOnlyIfItIsPaced(t *testing.T) {
	config := sim.DefaultConfig()
	s, do, stop := serve(t, config)
	defer stop()
	var rested, paced wire.Time
	do(func() { launch(t, s, `game:GetService("DataStoreService"):GetDataStore("S"):OnUpdate("k", print)`) })
	for idle := false; !idle; {
		do(func() { idle, rested = s.Idle(), s.Now() })
	}
	time.Sleep(5 * time.Millisecond)
	do(func() {
		if s.Now() != rested {
			t.Errorf("at full speed, an idle clock went on by %v", s.Now().Sub(rested))
		}
		s.SetSpeed(1000)
	})
	do(func() {})
	time.Sleep(5 * time.Millisecond)
	if do(func() { paced = s.Now() }); paced.Sub(rested) < 5*time.Second {
		t.Errorf("a paced clock went on by only %v", paced.Sub(rested))
	}
}

func TestCancellingAbandonsAnEndlessStep(t *testing.T) {
	pool := sandbox.NewPool(0, sandbox.MaxMemory)
	defer pool.Close()
	endless := protocol.Tree(sim.Source{Name: "a", Text: "for _ = 1, 1e5 do task.defer(function() print() while true do end end) end"})
	for _, pool := range []*sandbox.Pool{nil, pool} {
		ctx, cancel := context.WithCancel(t.Context())
		config := sim.DefaultConfig()
		config.Fuel, config.Sandbox = 1e15, pool
		config.OnEvent = func(e *sim.Event) {
			if e.Kind == sim.Print {
				cancel()
			}
		}
		summary, err := sim.New(config).Run(ctx, sim.Job{Root: endless, Servers: 1})
		if cancel(); err != nil || summary.Ending != sim.Interrupted || summary.Errors != 0 {
			t.Errorf("sandbox %v: got %+v, %v", pool != nil, summary, err)
		}
	}
}

func TestFaultsLeaveLatenciesAlone(t *testing.T) {
	latencies := func(preset faults.Preset) (trips []time.Duration, injected int) {
		config := sim.DefaultConfig()
		config.Faults = preset
		config.OnEvent = func(e *sim.Event) {
			if e.Kind == sim.Request && e.Fault.Kind != faults.CommitThenFail {
				trips = append(trips, e.Answered.Sub(e.Sent)-e.Fault.Delay)
			}
		}
		source := `local store = game:GetService("DataStoreService"):GetDataStore("S") for i = 1, 100 do pcall(store.GetAsync, store, i) end`
		summary, err := sim.New(config).Run(t.Context(), sim.Job{Root: protocol.Tree(sim.Source{Name: "a", Text: source}), Servers: 1, For: time.Hour})
		if err != nil {
			t.Fatal(err)
		}
		return trips, summary.Faults
	}
	calm, _ := latencies(faults.None)
	if troubled, injected := latencies(faults.Chaos); injected == 0 || len(calm) != 100 || !slices.Equal(calm, troubled) {
		t.Errorf("with %d faults:\n%v\nwithout:\n%v", injected, troubled, calm)
	}
}
