package monitor_test

import (
	"strings"
	"testing"
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/ops/monitor"
	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

type watched struct {
	*testing.T
	*monitor.Monitor
	universe *stores.Universe
	now      wire.Time
}

// watch takes rules as pairs of a key and a value.
func watch(t *testing.T, limits wire.Limits, settings ...string) *watched {
	var rules monitor.Rules
	for i := 0; i < len(settings); i += 2 {
		if err := rules.Set(settings[i], settings[i+1]); err != nil {
			t.Fatal(err)
		}
	}
	u := stores.New(limits)
	return &watched{t, monitor.New(u, rules), u, sim.DefaultConfig().Start}
}

func (w *watched) wait(d time.Duration) { w.now = w.now.Add(d) }

func (w *watched) write(kind wire.Kind, key string, bytes int) {
	req := wire.Request{Kind: kind, Op: wire.OpSet, Name: "S", Scope: "s", Key: key, Value: strings.Repeat("1", bytes), Expiration: 4 * 3600}
	var reply wire.Reply
	w.universe.Apply(w.now, &req, &reply)
	w.Observe(&sim.Event{Time: w.now, Request: &req, Status: reply.Status(&req), Err: reply.Err, Charges: w.universe.Charges()})
}

func (w *watched) requests(n int, kind wire.Kind, status wire.Code) {
	e := sim.Event{Time: w.now, Request: &wire.Request{Kind: kind}, Status: status}
	if status > wire.NoItemFound {
		e.Err = status.New()
	}
	for range n {
		w.Observe(&e)
	}
}

// expect lists the alerts so far, with a ! after those that are active.
func (w *watched) expect(want string) {
	w.Helper()
	var ids []string
	for _, a := range w.Alerts(w.now) {
		if ids = append(ids, a.ID); a.Active {
			ids[len(ids)-1] += "!"
		}
	}
	if got := strings.Join(ids, " "); got != want {
		w.Fatalf("got %q, want %q", got, want)
	}
}

func TestMemoryAlerts(t *testing.T) {
	w := watch(t, wire.DefaultLimits())
	w.requests(100, wire.HashMap, wire.Success)
	w.write(wire.HashMap, "a", 32_000)
	w.write(wire.HashMap, "b", 13_000)
	w.expect("")
	w.write(wire.HashMap, "c", 1000)
	w.expect("memory-usage!")
	w.wait(time.Minute)
	w.requests(100, wire.HashMap, wire.Success)
	w.write(wire.HashMap, "d", 30_000)
	w.expect("memory-usage! memory-quota!")
	for range 12 {
		w.wait(10 * time.Minute)
		w.Alerts(w.now)
	}
	w.expect("memory-usage! memory-quota")
	w.wait(5 * time.Hour)
	w.expect("memory-usage memory-quota")
}

func TestRequestAlertsLookAtAnHourAndComeOnceADay(t *testing.T) {
	w := watch(t, wire.DefaultLimits())
	w.requests(500, wire.Standard, wire.KeyThrottled)
	w.requests(80, wire.Queue, wire.NoItemFound)
	w.wait(30 * time.Minute)
	w.requests(10, wire.Queue, wire.TotalRequestsOverLimit)
	w.requests(10, wire.Queue, wire.InternalError)
	w.expect("")
	w.requests(1, wire.Queue, wire.InternalError)
	w.expect("memory-failures!")
	w.wait(2 * time.Hour)
	w.requests(1, wire.Queue, wire.TotalRequestsOverLimit)
	w.expect("memory-failures! memory-throttled!")
	w.wait(25 * time.Hour)
	w.requests(1, wire.Queue, wire.InternalError)
	w.expect("memory-failures memory-throttled memory-failures!")
}

func TestStorageNotices(t *testing.T) {
	limits := wire.DefaultLimits()
	limits.DataStore.Storage = wire.Space{BaseKB: 100.0 / wire.KB}
	w := watch(t, limits)
	w.write(wire.Standard, "a", 60)
	w.expect("")
	w.write(wire.Standard, "b", 25)
	w.expect("storage-usage!")
	w.write(wire.Standard, "c", 25)
	w.expect("storage-usage! storage-limit!")
}

func TestThresholds(t *testing.T) {
	w := watch(t, wire.DefaultLimits(),
		"lasting.metric", "data_store.failure_share", "lasting.above", "0.5", "lasting.for", "3m",
		"silent.metric", "requests", "silent.below", "1", "silent.for", "1h",
		"hot.metric", "share.KeyWrite", "hot.above", "0.5")
	for _, status := range []wire.Code{wire.KeyThrottled, wire.KeyThrottled, wire.Success, wire.KeyThrottled, wire.KeyThrottled, wire.KeyThrottled} {
		w.expect("")
		w.requests(1, wire.Standard, status)
		w.wait(time.Minute)
	}
	w.expect("lasting!")
	w.write(wire.Standard, "k", 3*wire.MB)
	w.wait(50 * time.Minute)
	w.expect("lasting hot")
	w.wait(20 * time.Minute)
	w.expect("lasting hot silent!")
}

func TestBadRules(t *testing.T) {
	for _, setting := range []string{"x=1", "x.metric=share.Nothing", "x.above=nan", "x.for=soon", "x.abov=1", "memory-usage.above=1"} {
		if key, value, _ := strings.Cut(setting, "="); new(monitor.Rules).Set(key, value) == nil {
			t.Errorf("%s was taken", setting)
		}
	}
	var rules monitor.Rules
	if rules.Set("x.metric", "cost") != nil || rules.Check() == nil {
		t.Error("a rule without a threshold was taken")
	}
}

func BenchmarkObserve(b *testing.B) {
	m := monitor.New(stores.New(wire.DefaultLimits()), nil)
	e := sim.Event{Time: sim.DefaultConfig().Start, Request: new(wire.Request)}
	for b.Loop() {
		e.Time += wire.Time(time.Millisecond)
		m.Observe(&e)
	}
}
