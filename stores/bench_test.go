package stores_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

// bench drives one structure. Like a game server's, its keys are freshly made
// strings, and its clock moves on between requests.
type bench struct {
	universe *stores.Universe
	now      wire.Time
	req      wire.Request
	reply    wire.Reply
	random   *rand.Rand
	size     int
}

// unreachable returns limits that are all measured and that no benchmark reaches.
func unreachable() wire.Limits {
	l := wire.DefaultLimits()
	const plenty = 2_000_000_000
	rate := wire.Rate{Base: plenty}
	l.Experience = wire.ExperienceLimits{
		StandardRead: rate, StandardWrite: rate, StandardList: rate, StandardRemove: rate,
		OrderedRead: rate, OrderedWrite: rate, OrderedList: rate, OrderedRemove: rate,
	}
	l.DataStore.KeyReadKB, l.DataStore.KeyWriteKB = plenty, plenty
	m := &l.MemoryStore
	m.Memory.BaseKB, m.Units, m.StructureItems = plenty, rate, plenty
	m.StructureUnits, m.PartitionUnits, m.KeyReadUnits, m.KeyWriteUnits = plenty, plenty, plenty, plenty
	return l
}

func newBench(limits wire.Limits, kind wire.Kind, size int) *bench {
	b := &bench{universe: stores.New(limits), now: start, random: rand.New(rand.NewPCG(1, 2)), size: size}
	b.req = wire.Request{Kind: kind, Name: "Bench", Scope: "global", Expiration: 3_888_000, Query: &wire.Query{}}
	for i := range size {
		b.write(i)
	}
	return b
}

func (b *bench) apply(op wire.Op) {
	b.now, b.req.Op = b.now.Add(time.Millisecond), op
	if b.universe.Apply(b.now, &b.req, &b.reply); b.reply.Err != nil {
		panic(b.reply.Err)
	}
}

func benchKey(i int) string { return "User_" + strconv.Itoa(i) }

func (b *bench) write(i int) {
	score := b.random.IntN(1e9)
	b.req.Key, b.req.Value, b.req.SortKey = benchKey(i), strconv.Itoa(score), wire.NumberKey(float64(score))
	if b.req.Kind == wire.Queue {
		b.apply(wire.OpAdd)
	} else {
		b.apply(wire.OpSet)
	}
}

func (b *bench) get() {
	b.req.Key = benchKey(b.random.IntN(b.size))
	b.apply(wire.OpGet)
}

func (b *bench) set() { b.write(b.random.IntN(b.size)) }

// page reads the next 50 entries, and starts again after the last.
func (b *bench) page() {
	b.req.Query.Count = 50
	b.apply(wire.OpList)
	b.req.Query.Cursor = b.reply.Cursor
}

// cycle adds an item to a queue, reads one and removes it.
func (b *bench) cycle() {
	b.write(0)
	b.req.Query.Count, b.req.Query.Invisibility = 1, time.Minute
	b.apply(wire.OpRead)
	b.req.Key = b.reply.Key
	b.apply(wire.OpRemove)
}

// expire writes an item for one second, so one expires at each request while the rest stay.
func (b *bench) expire() {
	b.req.Expiration = 1
	b.write(b.size + b.random.IntN(1e9))
}

// BenchmarkScale compares each operation on 10,000 and on 1,000,000 keys, with
// the limits measured. Keys are drawn evenly from the whole structure.
func BenchmarkScale(b *testing.B) {
	type operation struct {
		name string
		run  func(*bench)
	}
	point := []operation{{"get", (*bench).get}, {"set", (*bench).set}, {"page", (*bench).page}}
	expire := operation{"expire", (*bench).expire}
	for kind, operations := range [wire.NumKinds][]operation{
		wire.Standard: point, wire.Ordered: point,
		wire.HashMap: append(point, expire), wire.SortedMap: append(point, expire),
		wire.Queue: {{"cycle", (*bench).cycle}, expire},
	} {
		b.Run(wire.Kind(kind).String(), func(b *testing.B) {
			small, large := newBench(unreachable(), wire.Kind(kind), 10_000), newBench(unreachable(), wire.Kind(kind), 1_000_000)
			for _, op := range operations {
				runtime.GC()
				b.Run(op.name, func(b *testing.B) {
					var smallCosts, largeCosts []float64
					for b.Loop() {
						smallCosts, largeCosts = append(smallCosts, small.cost(op.run)), append(largeCosts, large.cost(op.run))
					}
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(median(smallCosts), "ns/op-10k")
					b.ReportMetric(median(largeCosts), "ns/op-1M")
					b.ReportMetric(median(largeCosts)/median(smallCosts), "ratio")
				})
			}
		})
	}
}

// cost returns an operation's median time over batches, once the caches are warm.
func (b *bench) cost(operation func(*bench)) float64 {
	const batches, size = 200, 200
	costs := make([]float64, batches)
	for i := range costs {
		began := time.Now()
		for range size {
			operation(b)
		}
		costs[i] = float64(time.Since(began)) / size
	}
	return median(costs[batches/2:])
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// BenchmarkHotKeys measures the engine alone, over 1,000 keys that exist.
func BenchmarkHotKeys(b *testing.B) {
	var keys [1000]string
	for i := range keys {
		keys[i] = benchKey(i)
	}
	for _, limits := range []string{"off", "on"} {
		for kind := range wire.Queue {
			for _, op := range []wire.Op{wire.OpGet, wire.OpSet} {
				b.Run(fmt.Sprintf("limits %s/%s/%s", limits, kind, op), func(b *testing.B) {
					l := unreachable()
					l.Off = limits == "off"
					hot := newBench(l, kind, len(keys))
					b.ReportAllocs()
					for i := 0; b.Loop(); i++ {
						hot.req.Key = keys[i%len(keys)]
						hot.apply(op)
					}
				})
			}
		}
	}
}
