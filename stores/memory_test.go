package stores_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

func readQueue(count int) wire.Request {
	return query(wire.Queue, wire.OpRead, "", wire.Query{Count: count, Invisibility: 30 * time.Second})
}

func expiring(seconds int64, req wire.Request) wire.Request {
	return with(req, func(r *wire.Request) { r.Expiration = seconds })
}

func TestItemsExpire(t *testing.T) {
	w := newWorld(t)
	w.do(expiring(5, set(wire.HashMap, "k", "1")))
	w.equal(w.do(expiring(10, set(wire.HashMap, "k", "2"))).Found, true)
	w.wait(10*time.Second - 1)
	w.equal(w.do(get(wire.HashMap, "k")).Value, "2")
	w.wait(1)
	w.equal(w.do(get(wire.HashMap, "k")).Found, false)
	w.equal(w.use(quota.MemorySize).Used, 0)

	w.do(set(wire.SortedMap, "lock", "1"))
	w.equal(w.do(expiring(0, set(wire.SortedMap, "lock", "1"))).Found, true)
	w.equal(w.do(get(wire.SortedMap, "lock")).Found, false)
	w.expect(wire.InvalidExpirationTime, expiring(3_888_001, set(wire.SortedMap, "k", "1")))
}

func TestTheMemoryQuotaKeepsItsPeakForEightDays(t *testing.T) {
	w := newWorld(t)
	w.do(set(wire.HashMap, "a", text(32*wire.KB-1)))
	w.do(set(wire.SortedMap, "b", text(32*wire.KB-1)))
	refused := w.expect(wire.TotalMemoryOverLimit, set(wire.Queue, "", "1"))
	w.equal(refused.Err.Error(), "TotalMemoryOverLimit: Memory usage of 65537 bytes would exceed the quota of 65536 bytes")

	w.SetUsers(w.now, 10, 10)
	w.equal(w.use(quota.MemorySize).Limit, 76*wire.KB)
	w.do(set(wire.HashMap, "c", text(5000)))
	w.wait(20 * wire.Day)
	w.SetUsers(w.now, 0, 10)
	w.wait(8*wire.Day - 1)
	w.do(set(wire.HashMap, "c", text(5001)))
	w.wait(1)
	w.expect(wire.TotalMemoryOverLimit, set(wire.HashMap, "c", text(5002)))

	// Over the quota, what does not grow still succeeds.
	w.do(set(wire.HashMap, "c", text(5001)))
	w.do(set(wire.HashMap, "c", text(4000)))
	w.do(request(wire.HashMap, wire.OpRemove, "a"))
	w.do(set(wire.Queue, "", "1"))
}

func TestEachMethodCostsItsUnits(t *testing.T) {
	w := newWorld(t)
	for i := range 10 {
		for _, kind := range []wire.Kind{wire.HashMap, wire.SortedMap, wire.Queue} {
			w.equal(w.do(set(kind, strconv.Itoa(i), "1")).Units, 1)
		}
	}
	update := func(req wire.Request, revision int64) wire.Request {
		req.Method, req.Conditional, req.Revision = wire.UpdateAsync, req.Op == wire.OpSet, revision
		return req
	}
	spent := 30
	for _, c := range []struct {
		status wire.Code
		units  int
		req    wire.Request
	}{
		{wire.Success, 1, get(wire.HashMap, "1")},
		{wire.Success, 1, request(wire.SortedMap, wire.OpSize, "")},
		{wire.Success, 1, request(wire.SortedMap, wire.OpRemove, "none")},
		{wire.Success, 10, query(wire.SortedMap, wire.OpList, "", wire.Query{Count: 200})},
		{wire.Success, 1, query(wire.SortedMap, wire.OpList, "", wire.Query{Count: 200, Lower: wire.Bound{Key: "z"}})},
		{wire.Success, 8 + 10, query(wire.HashMap, wire.OpList, "", wire.Query{Count: 200})},
		{wire.Success, 10, readQueue(100)},
		{wire.NoItemFound, 1, readQueue(100)},
		{wire.Success, 2, update(get(wire.HashMap, "new"), 0)},
		{wire.Success, 0, update(set(wire.HashMap, "new", "1"), 0)},
		{wire.DataUpdateConflict, 2, update(set(wire.HashMap, "new", "1"), 0)},
		{wire.NoItemFound, 1, update(get(wire.SortedMap, "new"), 0)},
		{wire.Success, 0, update(set(wire.SortedMap, "new", "1"), 0)},
		{wire.DataUpdateConflict, 1, update(set(wire.SortedMap, "new", "1"), 0)},
	} {
		spent += c.units
		w.equal([]int{w.expect(c.status, c.req).Units, w.use(quota.MemoryUnits).Used}, []int{c.units, spent})
	}
}

func TestTheExperienceHasItsUnits(t *testing.T) {
	w := newWorld(t)
	w.SetUsers(w.now, 2, 2)
	w.repeat(1000+240-1, set(wire.Queue, "", "1"))
	w.expect(wire.TotalRequestsOverLimit, readQueue(2))
	w.equal(w.do(query(wire.Queue, wire.OpSize, "", wire.Query{ExcludeInvisible: true})).Count, 1239)
	w.expect(wire.TotalRequestsOverLimit, get(wire.HashMap, "k"))
	w.wait(time.Minute)
	w.do(readQueue(2))
}

func TestASortedMapIsOnePartitionAndAHashMapIsMany(t *testing.T) {
	w := newWorld(t)
	w.SetUsers(w.now, 10_000, 10_000)
	for i := range 30_000 {
		w.do(get(wire.SortedMap, strconv.Itoa(i)))
	}
	w.expect(wire.PartitionRequestsOverLimit, get(wire.SortedMap, "another"))
	w.do(with(get(wire.SortedMap, "k"), func(r *wire.Request) { r.Name = "Shard 2" }))

	w.wait(time.Minute)
	for i := range 100_000 {
		w.do(get(wire.HashMap, strconv.Itoa(i)))
	}
	w.expect(wire.DataStructureRequestsOverLimit, get(wire.HashMap, "another"))
	if hottest := w.use(quota.PartitionUnits); hottest.Used < 12_500 || hottest.Used > 13_000 {
		t.Errorf("100,000 keys over 8 partitions: %+v", hottest)
	}
}

func TestAHashMapsKeyHasItsOwnRates(t *testing.T) {
	w := newWorld(t)
	w.SetUsers(w.now, 10_000, 10_000)
	update := with(get(wire.HashMap, "k"), func(r *wire.Request) { r.Method = wire.UpdateAsync })
	w.do(update)
	w.repeat(4_999, set(wire.HashMap, "k", "1"))
	w.expect(wire.PartitionRequestsOverLimit, request(wire.HashMap, wire.OpRemove, "k"))
	w.expect(wire.PartitionRequestsOverLimit, update)
	w.repeat(14_999, get(wire.HashMap, "k"))
	w.expect(wire.PartitionRequestsOverLimit, get(wire.HashMap, "k"))
	w.do(set(wire.HashMap, "other", "1"))
	w.equal(len(w.do(query(wire.HashMap, wire.OpList, "", wire.Query{Count: 9})).Items), 2)
	w.equal(w.use(quota.HashKeyRead).Subject, `key "k" of hash map "S"`)
}

func TestSortedMapsAndQueuesAreBoundedAndHashMapsAreNot(t *testing.T) {
	w := newWorld(t, func(l *wire.Limits) { l.MemoryStore.StructureItems, l.MemoryStore.StructureBytes = 2, 100 })
	for _, kind := range []wire.Kind{wire.SortedMap, wire.Queue} {
		w.do(set(kind, "a", "1"))
		w.expect(wire.DataStructureMemoryOverLimit, set(kind, "b", text(100)))
		w.do(set(kind, "b", "1"))
		w.expect(wire.DataStructureItemsOverLimit, set(kind, "c", "1"))
	}
	w.do(set(wire.SortedMap, "b", "22"))
	for _, key := range []string{"a", "b", "c"} {
		w.do(set(wire.HashMap, key, text(100)))
	}
}

func TestAReadHidesItemsUntilItsTimeout(t *testing.T) {
	w := newWorld(t)
	w.do(set(wire.Queue, "", "1"))
	w.do(set(wire.Queue, "", "2"))
	w.do(with(set(wire.Queue, "", "3"), func(r *wire.Request) { r.Priority = 0.5 }))
	late := w.do(readQueue(2))
	w.equal(valuesOf(late.Items), "3 1")
	w.wait(30*time.Second - 1)
	w.expect(wire.NoItemFound, query(wire.Queue, wire.OpRead, "", wire.Query{Count: 2, AllOrNothing: true}))
	w.wait(1)
	again := w.do(readQueue(3))
	w.equal(valuesOf(again.Items), "3 1 2")
	w.equal(w.do(request(wire.Queue, wire.OpRemove, late.Key)).Count, 0)
	w.equal(w.do(request(wire.Queue, wire.OpRemove, again.Key)).Count, 3)
	w.equal(w.use(quota.MemorySize).Used, 0)
}

func TestLiveAndTestAreApart(t *testing.T) {
	w := newWorld(t)
	studio := func(r *wire.Request) { r.Test = true }
	quotas := len(w.Usage(w.now))
	for _, key := range []string{"a", "b"} {
		w.do(set(wire.HashMap, key, text(30*wire.KB)))
		w.do(with(set(wire.HashMap, key, text(31*wire.KB)), studio))
	}
	w.do(set(wire.Queue, "", "1"))
	test := w.Usage(w.now)[quotas]
	w.equal([]any{test.Name, test.Test, test.Used}, []any{quota.MemorySize, true, 62*wire.KB + 2})

	w.equal(w.do(wire.Request{Kind: wire.HashMap, Op: wire.OpFlush}).Count, 3)
	w.equal(w.do(get(wire.HashMap, "a")).Found, false)
	w.equal(w.do(with(get(wire.HashMap, "a"), studio)).Value, text(31*wire.KB))
}
