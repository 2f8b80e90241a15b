package stores_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

func TestHeldIsTheWeightOfEveryRecord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		u, s := stores.New(unreachable()), &script{T: t, now: start}
		for range s.steps() {
			s.jump()
			req := s.next(wire.Standard, wire.Ordered, wire.HashMap, wire.SortedMap, wire.Queue)
			u.Apply(s.now, &req, new(wire.Reply))
		}
		weight := 0
		for kind := range wire.Kind(wire.NumKinds) {
			for _, test := range []bool{false, true} {
				for _, in := range slices.Collect(u.Structures(s.now, stores.Place{Kind: kind, Test: test}, "")) {
					for _, r := range u.Records(s.now, in.Place) {
						if r.Key != "" && r.Test == test {
							weight += r.Weight()
						}
					}
				}
			}
		}
		s.same(wire.Request{}, u.Held(), weight)
	})
}

func TestCapacityCountsHistoryAndLetsDataShrink(t *testing.T) {
	w := newWorld(t, limitsOff)
	w.SetCapacity(25_000)
	w.do(set(wire.Standard, "k", text(10_000)))
	w.wait(time.Hour)
	w.repeat(3, set(wire.Standard, "k", text(10_000))) // one more version, then replaced
	held := w.Held()
	w.expect(wire.UniverseFull, set(wire.Standard, "other", text(10_000)))
	w.expect(wire.UniverseMemoryFull, set(wire.Queue, "", text(10_000)))
	w.wait(time.Hour)
	w.expect(wire.UniverseFull, set(wire.Standard, "k", text(10_000)))
	w.equal(w.Held(), held)

	w.do(set(wire.HashMap, "k", text(4000)))
	w.SetCapacity(1)
	w.do(set(wire.HashMap, "k", text(3000)))
	w.expect(wire.UniverseFull, request(wire.Ordered, wire.OpIncrement, "k"))
	w.do(request(wire.Standard, wire.OpRemove, "k"))
	w.wait(46 * wire.Day)
	w.do(get(wire.Standard, "k"))
	w.equal(w.Held(), 0)
}
