package findings

import (
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
)

// feed returns a function that shows a new checker one more write, a second after the last.
func feed() (*Checker, func(server int, key string)) {
	limits := wire.DefaultLimits()
	c := New(Config{Limits: &limits})
	e := &sim.Event{
		Time: sim.DefaultConfig().Start, File: "a.luau", Line: 1, Reply: &wire.Reply{},
		Request: &wire.Request{Op: wire.OpSet, Method: wire.SetAsync, Name: "Data", Scope: wire.DefaultScope, Value: "1"},
	}
	return c, func(server int, key string) {
		e.Time, e.Call, e.Server, e.Request.Key = e.Time.Add(time.Second), e.Call+1, server, key
		e.Sent, e.Answered = e.Time, e.Time.Add(time.Millisecond)
		c.Observe(e)
	}
}

func TestMemoryStaysFlatWhenEveryKeyIsNew(t *testing.T) {
	c, write := feed()
	heapAfter := func(from, to int) uint64 {
		for i := from * recentEntries; i < to*recentEntries; i++ {
			write(1, strconv.Itoa(i))
			write(2, strconv.Itoa(i))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	if full, later := heapAfter(0, 2), heapAfter(2, 4); later > full+full/10 {
		t.Errorf("the heap grew from %d to %d bytes", full, later)
	} else {
		t.Logf("the heap holds %d MB", later>>20)
	}
	runtime.KeepAlive(c)
}

func TestAKnownKeyAllocatesNothing(t *testing.T) {
	_, write := feed()
	round := func() {
		for _, key := range [...]string{"a", "b"} {
			write(1, key)
			write(2, key)
		}
	}
	for range 20 {
		round()
	}
	if n := testing.AllocsPerRun(100, round); n != 0 {
		t.Errorf("got %v allocations", n)
	}
}

func BenchmarkObserve(b *testing.B) {
	_, write := feed()
	keys := make([]string, 1000)
	for i := range keys {
		keys[i] = "User_" + strconv.Itoa(i)
	}
	for i := 0; b.Loop(); i++ {
		write(1, keys[i%len(keys)])
	}
}
