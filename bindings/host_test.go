package bindings_test

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sandstore/sandstore/bindings"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/stores/wire"
)

// These tests cover what a script cannot see: the events, the wake-ups, and
// replies that no engine gives on demand. The rest is in testdata.

const services = `local store = game:GetService("DataStoreService"):GetDataStore("s"); ` +
	`local map = game:GetService("MemoryStoreService"):GetHashMap("m"); `

// rig steps one server by hand.
type rig struct {
	host     *bindings.Host
	settings protocol.Settings
	in       protocol.Input
	protocol.Output
}

func load(source string) *rig {
	r := &rig{host: bindings.NewHost(), settings: protocol.Settings{Limits: wire.DefaultLimits(), Fuel: 1e9, Memory: 1 << 30}}
	r.step(protocol.Delivery{Kind: protocol.Load, Program: &protocol.Program{
		Root: protocol.Tree(protocol.Source{Name: "test.luau", Text: services + source}),
	}})
	return r
}

func (r *rig) start() *rig {
	r.in.Server++
	r.step(protocol.Delivery{Kind: protocol.Start, Settings: &r.settings})
	return r
}

func (r *rig) step(deliveries ...protocol.Delivery) {
	r.in.Deliveries = append(r.in.Deliveries[:0], deliveries...)
	r.host.Step(&r.in, &r.Output)
}

// answer replies to the request that ended the last step.
func (r *rig) answer(reply *wire.Reply) {
	r.step(protocol.Delivery{Kind: protocol.Reply, ID: r.last().ID, Reply: reply})
}

func (r *rig) last() *protocol.Event { return &r.Events[len(r.Events)-1] }

func (r *rig) count(kind protocol.EventKind) (n int) {
	for i := range r.Events {
		if r.Events[i].Kind == kind {
			n++
		}
	}
	return n
}

func TestSyntaxError(t *testing.T) {
	e := load("\nlocal = 1").last()
	if e.Cause != protocol.Syntax || e.File != "test.luau" || e.Line != 2 || e.Column != 7 {
		t.Errorf("got %+v", e)
	}
}

func TestQueuedCallsAreLostAtShutdown(t *testing.T) {
	r := load("for i = 1, 151 do\ntask.spawn(function() pcall(store.SetAsync, store, i, i) end) end").start()
	if sent, queued, dropped := r.count(protocol.Request), r.count(protocol.Queued), r.count(protocol.Dropped); sent != 120 || queued != 30 || dropped != 1 {
		t.Fatalf("%d sent, %d queued, %d dropped", sent, queued, dropped)
	}
	if !r.Pending || r.Wake != wire.Time(time.Second) {
		t.Fatalf("pending %v, wake %v", r.Pending, r.Wake)
	}
	r.in.Now = r.Wake
	r.step()
	want := protocol.Budget{Metered: true, Kind: wire.StandardWrite, Spent: 121, PerMinute: 60, Queued: 29}
	if e := r.last(); e.Budget != want || e.Request.Key != "121" || e.Line != 2 {
		t.Errorf("released %+v", e)
	}
	r.step(protocol.Delivery{Kind: protocol.Shutdown})
	if !r.Closed || r.count(protocol.Lost) != 29 {
		t.Errorf("closed %v, with %d lost", r.Closed, r.count(protocol.Lost))
	}
}

func TestMemoryUpdateGivesUp(t *testing.T) {
	r := load(`print(pcall(map.UpdateAsync, map, "k", function() return 1 end))`).start()
	r.answer(&wire.Reply{})
	writes := 0
	for ; r.last().Kind == protocol.Request; writes++ {
		r.answer(&wire.Reply{Conflict: true})
	}
	if text := r.last().Text; writes != r.settings.Limits.MemoryStore.UpdateAttempts || text != "false UpdateConflict: Exceeded max number of retries." {
		t.Errorf("%q after %d writes", text, writes)
	}
}

func TestStudioUsesTheTestScope(t *testing.T) {
	r := load(`map:GetAsync("k")`)
	if r.start().last().Request.Test {
		t.Error("a live server used the TEST scope")
	}
	r.settings.Studio, r.settings.APIAccess = true, true
	if request := r.start().last().Request; !request.Test || request.Access != wire.Metered {
		t.Errorf("Studio sent %+v", request)
	}
}

func TestCacheIsBounded(t *testing.T) {
	r := load(`for i = 1, 40 do store:GetAsync(i) end store:GetAsync(40) store:GetAsync(1)`).start()
	large := &wire.Reply{Found: true, Entry: wire.Entry{Value: `"` + strings.Repeat("x", wire.MB) + `"`}}
	for range 40 {
		r.answer(large)
	}
	if r.count(protocol.CacheHit) != 1 || r.last().Kind != protocol.Request || r.last().Request.Key != "1" {
		t.Errorf("%d hits, then %+v", r.count(protocol.CacheHit), r.last())
	}
}

func TestEndlessDeferralEndsTheStep(t *testing.T) {
	r := load(`local function fork() task.defer(fork) task.defer(fork) end fork()`)
	r.settings.Fuel = 1e6
	if r.start(); r.Wake != r.in.Now || !r.Pending || r.Fuel > 2e6 {
		t.Errorf("wake %v, pending %v, fuel %d", r.Wake, r.Pending, r.Fuel)
	}
}

func TestLimitClosesTheServer(t *testing.T) {
	r := load(`task.defer(print, "still running") while true do task.defer(coroutine.running()) end`).start()
	if e := r.last(); !r.Closed || len(r.Events) != 1 || e.Cause != protocol.Limit || !strings.Contains(e.Text, "500000 threads") {
		t.Errorf("closed %v after %d events, the last %q", r.Closed, len(r.Events), e.Text)
	}
}

func TestOutputIsBounded(t *testing.T) {
	e := load(`local line = string.rep("x", 1e6) while true do pcall(print, line) end`)
	e.Spill = func([]protocol.Event) {}
	if last := e.start().last(); last.Cause != protocol.Limit || !strings.Contains(last.Text, "64 MB") {
		t.Errorf("ended with %.100q", last.Text)
	}
}

func TestPrintBoundsTables(t *testing.T) {
	for source, want := range map[string]string{
		`print(table.create(10005, 1))`:                           "... (5 more)",
		`local t = {} for _ = 1, 99 do t = { t } end print(t)`:    "{...}",
		`local t = {} for _ = 1, 99 do t = { t, t } end print(t)`: "more)",
	} {
		if e := load(source).start().last(); e.Kind != protocol.Print || !strings.Contains(e.Text, want) || len(e.Text) > 2*wire.MB {
			t.Errorf("%s gave %d bytes without %q", source, len(e.Text), want)
		}
	}
}

func BenchmarkStartServer(b *testing.B) {
	r := load("")
	b.ReportAllocs()
	for b.Loop() {
		r.start().step(protocol.Delivery{Kind: protocol.Crash})
	}
}

func BenchmarkRequest(b *testing.B) {
	for _, call := range [][2]string{
		{"Set", `store:SetAsync("k", i)`},
		{"Update", `store:UpdateAsync("k", function(n) return n + 1 end)`},
	} {
		b.Run(call[0], func(b *testing.B) {
			r := load("for i = 1, math.huge do " + call[1] + " end")
			r.settings.Limits.Off = true
			r.start()
			reply := &wire.Reply{Found: true, Entry: wire.Entry{Value: "1", Revision: 1}}
			b.ReportAllocs()
			for b.Loop() {
				r.answer(reply)
			}
		})
	}
}

func TestLimitsThatSpanFrames(t *testing.T) {
	for source, want := range map[string]string{
		`local text = string.rep("x", 4e6) while task.wait() do print(text) end`:                                 "256 MB in a virtual minute",
		`local text = string.rep("x", 4e6) while task.wait() do task.defer(error, text, 0) end`:                  "256 MB in a virtual minute",
		`while task.wait() do for _ = 1, 5 do game:GetService("RunService").Heartbeat:Connect(os.clock) end end`: "their number keeps rising",
	} {
		r := load(source).start()
		for frames := 0; !r.Closed && frames < 1100; frames++ {
			r.in.Now = r.Wake
			r.step()
		}
		if !r.Closed || r.last().Cause != protocol.Limit || !strings.Contains(r.last().Text, want) {
			t.Errorf("%s: closed %v, want the limit %q", source, r.Closed, want)
		}
	}
}

func TestMemoryThatCameFirstDoesNotCount(t *testing.T) {
	embedders := make([]byte, 64<<20)
	r := load(`local held = buffer.create(4e6) print(buffer.len(held))`)
	r.settings.Memory = 8 << 20
	if e := r.start().last(); e.Text != "4000000" {
		t.Errorf("got %q", e.Text)
	}
	runtime.KeepAlive(embedders)
}
