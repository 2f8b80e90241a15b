package stores_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

func TestInspectionPagesThroughEveryKindForFree(t *testing.T) {
	for kind := range wire.Kind(wire.NumKinds) {
		w := newWorld(t)
		for i := range 7 {
			w.do(set(kind, fmt.Sprint("k", i), fmt.Sprint(i)))
		}
		before := w.Usage(w.now)
		structures := slices.Collect(w.Structures(w.now, stores.Place{Kind: kind}, "S"))
		w.equal([]int{len(structures), structures[0].Keys}, []int{1, 7})
		place := structures[0].Place
		w.equal(len(slices.Collect(w.Structures(w.now, place, ""))), 0)
		w.equal(len(slices.Collect(w.Structures(w.now, stores.Place{Kind: kind}, "R"))), 0)

		var values []string
		for cursor := ""; cursor != "" || values == nil; {
			page, next, err := w.Entries(w.now, place, "", cursor, 3)
			w.equal(err, nil)
			for _, entry := range page {
				peeked, _ := w.Peek(w.now, place, entry.Key)
				w.equal(peeked, entry)
				values = append(values, entry.Value)
			}
			cursor = next
		}
		switch kind {
		case wire.Ordered:
			slices.Reverse(values)
		case wire.HashMap:
			slices.Sort(values)
		}
		w.equal(fmt.Sprint(values), "[0 1 2 3 4 5 6]")
		w.equal(w.Usage(w.now), before)
	}
}

func TestASearchByPrefixDoesBoundedWork(t *testing.T) {
	w := newWorld(t, limitsOff)
	for i := range 10_001 {
		w.do(set(wire.SortedMap, fmt.Sprint("a", i), "1"))
	}
	w.do(set(wire.SortedMap, "b", "1"))
	place := stores.Place{Kind: wire.SortedMap, Name: "S"}
	page, next, _ := w.Entries(w.now, place, "b", "", 5)
	w.equal(keysOf(page), "")
	page, next, _ = w.Entries(w.now, place, "b", next, 5)
	w.equal([]string{keysOf(page), next}, []string{"b", ""})
}

func TestHotRequestsDoNotAllocate(t *testing.T) {
	for kind := range wire.Queue {
		for _, off := range []bool{true, false} {
			limits := unreachable()
			limits.Off = off
			b := newBench(limits, kind, 10)
			work := func() {
				b.now = b.now.Add(time.Second)
				b.apply(wire.OpGet)
				b.apply(wire.OpSet)
			}
			for range 200 {
				work()
			}
			if allocations := testing.AllocsPerRun(200, work); allocations != 0 {
				t.Errorf("%s, limits off %v: %v allocations", kind, off, allocations)
			}
		}
	}
}

func TestEndlessRewritesLeaveNothingBehind(t *testing.T) {
	w := newWorld(t)
	w.Track() // as with a data file that is never committed
	churn := func(from, to int) int64 {
		for i := from; i < to; i++ {
			w.wait(5 * time.Minute)
			w.SetUsers(w.now, i%7, 7)
			key := fmt.Sprint(i)
			w.do(set(wire.Standard, "same", key))
			w.do(set(wire.Standard, key, "1"))
			w.do(request(wire.Standard, wire.OpErase, key))
			w.do(set(wire.Ordered, "same", key))
			w.do(set(wire.HashMap, "same", key))
			w.do(with(expiring(60, set(wire.SortedMap, key, "1")), func(r *wire.Request) { r.Name = key }))
			w.do(expiring(3600, set(wire.Queue, "", "1")))
			w.do(readQueue(1))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	settled := churn(0, 10_000) // past the 30 days of history
	if grown := churn(10_000, 30_000) - settled; grown > 150*wire.KB {
		t.Errorf("20,000 more rounds hold %d more bytes", grown)
	}
	runtime.KeepAlive(w)
}
