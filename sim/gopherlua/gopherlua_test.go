package gopherlua_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/faults"
	"github.com/sandstore/sandstore/sim/gopherlua"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func start(tb testing.TB, config sim.Config) (*sim.Session, *sim.Server) {
	session, err := sim.New(config).Open(context.Background())
	check(tb, err)
	tb.Cleanup(func() { _, _ = session.Close() }) // the test may have closed it
	server, err := session.Start(nil, sim.ServerOptions{})
	check(tb, err)
	return session, server
}

func mount(tb testing.TB, config sim.Config) (*lua.LState, *sim.Session) {
	state := lua.NewState()
	tb.Cleanup(state.Close)
	session, server := start(tb, config)
	check(tb, gopherlua.Mount(state, server))
	return state, session
}

func read(tb testing.TB, path string) string {
	text, err := os.ReadFile(path)
	check(tb, err)
	return string(text)
}

// transcript runs a script in Luau or in gopher-lua, and returns what it showed
// among the events of its calls.
func transcript(t *testing.T, source string, inLuau bool) []string {
	var lines []string
	config := sim.DefaultConfig()
	config.OnEvent = func(e *sim.Event) {
		if e.Kind.IsCall() {
			lines = append(lines, fmt.Sprint(e.Time, " ", e.Kind, " ", e.Request.Method, " ", e.Status))
		} else if e.Kind == sim.Error {
			t.Errorf("uncaught: %s", e.Text)
		}
	}
	session, server := start(t, config)
	check(t, session.Inject(faults.Fault{Kind: faults.CommitThenFail, Key: "flaky", Times: 2}))
	var shown string
	if inLuau {
		results, err := server.Run(source)
		check(t, err)
		shown = results[0].(string)
	} else {
		state := lua.NewState()
		defer state.Close()
		check(t, gopherlua.Mount(state, server))
		chunk, err := state.Load(strings.NewReader(source), "eval")
		check(t, err)
		check(t, state.CallByParam(lua.P{Fn: chunk, NRet: 1, Protect: true}))
		shown = state.Get(-1).String()
	}
	return append(strings.Split(shown, "\n"), lines...)
}

func TestScriptsGiveWhatTheyGiveInLuau(t *testing.T) {
	paths, err := filepath.Glob("testdata/*_test.lua")
	if err != nil || len(paths) == 0 {
		t.Fatal("no scripts", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source := read(t, "testdata/prelude.lua") + read(t, path) + `return table.concat(shown, "\n")`
			want, got := transcript(t, source, true), transcript(t, source, false)
			t.Log(strings.Join(want, "\n"))
			for i := range min(len(want), len(got)) {
				if got[i] != want[i] {
					t.Errorf("line %d\n gopher-lua: %s\n       Luau: %s", i+1, got[i], want[i])
				}
			}
			if len(got) != len(want) {
				t.Errorf("%d lines, want %d", len(got), len(want))
			}
		})
	}
}

const store = `store = game:GetService("DataStoreService"):GetDataStore("S") `

// In Luau a call would yield the coroutine, so there is nothing to compare with.
func TestCallsOnLuaCoroutines(t *testing.T) {
	state, _ := mount(t, sim.DefaultConfig())
	check(t, state.DoString(store+`
		function counter()
			while true do
				local ok, count = pcall(store.UpdateAsync, store, "count", function(old)
					return coroutine.wrap(function() coroutine.yield((old or 0) + #store.Name) end)()
				end)
				local _, message = pcall(store.GetAsync, store, "")
				coroutine.yield(ok and count, message, coroutine.running())
			end
		end
		function exercise()
			local steps = coroutine.create(counter)
			for _ = 1, 2 do
				local ok, count, message, running = coroutine.resume(steps)
				total = total + 1
				assert(ok and count == total and message == "101: Key name can't be empty." and running == steps)
			end
			local ok, message = coroutine.resume(coroutine.create(function() store:GetAsync("") end))
			assert(not ok and message == "101: Key name can't be empty.")
		end
		total = 0
		exercise()
		task.spawn(exercise)
		assert(total == 2)
		task.wait(10)
		assert(total == 4)`))
}

func TestACallThatHangsRaisesAnError(t *testing.T) {
	state, session := mount(t, sim.DefaultConfig())
	check(t, session.Inject(faults.Fault{Kind: faults.Hang, Times: 1}))
	check(t, state.DoString(store+`ok, message = pcall(store.SetAsync, store, "k", 1) store:SetAsync("k", 2)`))
	if message := state.GetGlobal("message").String(); !strings.Contains(message, "the script") || session.Peek("S", "k") != "2" {
		t.Errorf("the call gave %q, and the key holds %s", message, session.Peek("S", "k"))
	}
}

func TestLuaRunsWhileGoMovesTheClock(t *testing.T) {
	state, session := mount(t, sim.DefaultConfig())
	check(t, state.DoString(store+`
		task.delay(60, function() store:SetAsync("late", 1) end)
		game:BindToClose(function() store:SetAsync("last", 2) end)`))
	session.Advance(time.Hour)
	_, err := session.Close()
	check(t, err)
	if late, last := session.Peek("S", "late"), session.Peek("S", "last"); late != "1" || last != "2" {
		t.Errorf("the keys hold %q and %q", late, last)
	}
	if err := state.DoString(`store:GetAsync("k")`); err == nil || !strings.Contains(err.Error(), "has closed") {
		t.Errorf("a call after Close gave %v", err)
	}
}

func TestAbandonedCallbacksEnd(t *testing.T) {
	before := runtime.NumGoroutine()
	state, session := mount(t, sim.DefaultConfig())
	check(t, state.DoString(`
		local function sleep() pcall(task.wait, 1e6) woke = true end
		for i = 1, 500 do task.cancel(task.spawn(sleep)) end
		for i = 1, 50 do task.spawn(sleep) end`))
	if extra := runtime.NumGoroutine() - before; extra > 200 {
		t.Errorf("%d goroutines for 50 waiting functions", extra)
	}
	_, err := session.Close()
	check(t, err)
	for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > before; runtime.Gosched() {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left", runtime.NumGoroutine()-before)
		}
	}
	if state.GetGlobal("woke") != lua.LNil {
		t.Error("an abandoned function went on")
	}
}

func TestTheStatesContextEndsATransform(t *testing.T) {
	state, _ := mount(t, sim.DefaultConfig())
	ctx, cancel := context.WithCancel(t.Context())
	state.SetContext(ctx)
	state.SetGlobal("cancel", state.NewFunction(func(*lua.LState) int { cancel(); return 0 }))
	err := state.DoString(store + `store:UpdateAsync("k", function() cancel() while true do end end) print("went on")`)
	if err == nil || !strings.Contains(err.Error(), "canceled") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkBaseline is gopher-lua alone, on a workload that cmd/bench gives to Sandstore's Luau.
func BenchmarkBaseline(b *testing.B) {
	source := read(b, "../../testdata/workloads/lang_calls.luau")
	for b.Loop() {
		state := lua.NewState()
		check(b, state.DoString(`function print(n) assert(n == 832040) end`))
		check(b, state.DoString(source))
		state.Close()
	}
}

func BenchmarkUpdateAsync(b *testing.B) {
	config := sim.DefaultConfig()
	config.Limits.Off = true
	state, _ := mount(b, config)
	check(b, state.DoString(store+`function add() store:UpdateAsync("k", function(n) return (n or 0) + 1 end) end`))
	for b.Loop() {
		check(b, state.CallByParam(lua.P{Fn: state.GetGlobal("add"), Protect: true}))
	}
}
