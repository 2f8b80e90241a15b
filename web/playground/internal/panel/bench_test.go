package panel

import (
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/playground/internal/panel/record"
)

// crowdedVisit has that many keys, two versions of a 4 MB value, and ten servers
// that together write 1,000 times a second.
func crowdedVisit(tb testing.TB, keys int) (*visit, map[string]screen) {
	v := newVisit(tb, func(c *sim.Config) {
		c.Limits.Server.StandardWrite.Base, c.Limits.Experience.StandardWrite.Base = 1e6, 1e6
	})
	set := func(key, value string) {
		var reply wire.Reply
		v.Apply(&wire.Request{Op: wire.OpSet, Method: wire.SetAsync, Access: wire.Free, Name: "Store", Scope: "global", Key: key, Value: value}, &reply)
		if reply.Err != nil {
			tb.Fatal(reply.Err)
		}
	}
	large := func(item string) string { return "[" + strings.Repeat(item+",", 4*wire.MB/(len(item)+1)-2) + "0]" }
	set("Large", large(`"`+strings.Repeat("a", 60)+`"`))
	first := v.stored("Large").Version.String()
	v.Advance(time.Hour)
	set("Large", large(`"`+strings.Repeat("b", 60)+`"`))
	for i := range keys {
		set("User_"+strconv.Itoa(i), `{"Coins":100,"Pets":["cat","dog"]}`)
	}
	v.launch(10, `while task.wait(0.09) do for _ = 1, 10 do
		task.spawn(store.SetAsync, store, "User_" .. math.random(0, `+strconv.Itoa(keys-1)+`), { Coins = math.random(100) })
	end end`)
	v.Advance(12 * time.Second)
	store := stores.Place{Name: "Store", Scope: "global"}
	return v, map[string]screen{
		"stores":     {Keys, nil},
		"search":     {Keys, extend(viewOf("store", store), "prefix", "User_9")},
		"large":      {Keys, extend(keyView(record.Key{Place: store, Key: "Large"}, nil), "version", first)},
		"caches":     {Keys, query("screen", "caches")},
		"quotas":     {Quotas, nil},
		"charts":     {Charts, nil},
		"timeline":   {Timeline, nil},
		"whole":      {Timeline, query("width", "10s")},
		"operations": {Operations, nil},
	}
}

type screen struct {
	panel Name
	view  url.Values
}

func TestUpdatesStaySmall(t *testing.T) {
	v, screens := crowdedVisit(t, 2000)
	for name, s := range screens {
		v.act(s.panel, "open", s.view)
		if bytes := len(v.html(s.panel)); bytes > 300*wire.KB {
			t.Errorf("%s takes %s", name, size(bytes))
		}
	}
}

// BenchmarkRender draws a panel after each 100 ms of a crowded room.
func BenchmarkRender(b *testing.B) {
	v, screens := crowdedVisit(b, 100_000)
	v.Advance(time.Minute) // fills the quotas' window
	for name, s := range screens {
		b.Run(name, func(b *testing.B) {
			v.act(s.panel, "open", s.view)
			v.html(s.panel)
			for b.Loop() {
				b.StopTimer()
				v.Advance(100 * time.Millisecond)
				b.StartTimer()
				v.html(s.panel)
			}
			b.ReportMetric(float64(len(v.pages[s.panel]))/wire.KB, "KB/update")
			v.act(s.panel, "hide", nil)
		})
	}
}

func BenchmarkObserve(b *testing.B) {
	room := NewRecorder(stores.New(wire.DefaultLimits()))
	e := &sim.Event{
		Time: sim.DefaultConfig().Start, Server: 1, Reply: &wire.Reply{Entry: wire.Entry{Value: "1"}},
		Request: &wire.Request{Op: wire.OpSet, Method: wire.SetAsync, Name: "Store", Scope: "global", Key: "k", Value: "1"},
	}
	b.ReportAllocs()
	for b.Loop() {
		e.Time = e.Time.Add(time.Millisecond)
		room.Observe(e)
	}
}
