package memory

import (
	"fmt"
	"math/bits"
	"time"

	"github.com/sandstore/sandstore/stores/internal/catalog"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

type quotas struct {
	units          quota.Meter[quota.Experience]
	structureUnits quota.Meter[catalog.Place]
	partitionUnits quota.Meter[partition]
	keyReads       quota.Meter[catalog.Key]
	keyWrites      quota.Meter[catalog.Key]

	bytes          quota.Gauge[quota.Experience]
	structureBytes quota.Gauge[catalog.Place]
	structureItems quota.Gauge[catalog.Place]
}

func (q *quotas) init(receipt *quota.Receipt) {
	const rate = "units a minute"
	q.bytes.Init(quota.MemorySize, "bytes", receipt)
	q.units.Init(quota.MemoryUnits, rate, receipt)
	q.structureItems.Init(quota.StructureItems, "items", receipt)
	q.structureBytes.Init(quota.StructureSize, "bytes", receipt)
	q.structureUnits.Init(quota.StructureUnits, rate, receipt)
	q.partitionUnits.Init(quota.PartitionUnits, rate, receipt)
	q.keyReads.Init(quota.HashKeyRead, rate, receipt)
	q.keyWrites.Init(quota.HashKeyWrite, rate, receipt)
}

// partition is a share of a structure. A sorted map or a queue has only one.
type partition struct {
	place catalog.Place
	index int
}

func (p partition) Hash() uint64 { return p.place.Hash() + uint64(p.index) }

func (p partition) String() string {
	if p.place.Kind != wire.HashMap {
		return p.place.String()
	}
	return fmt.Sprintf("partition %d of %s", p.index+1, p.place)
}

// partitionOf divides the range of hashes evenly, so that a hash map's order
// runs through its partitions one after the other.
func (e *Engine) partitionOf(hash uint64) int {
	index, _ := bits.Mul64(hash, uint64(e.limits.Partitions))
	return int(index)
}

// cost is the price of a request in units.
type cost struct {
	units               int
	keyReads, keyWrites int // of those, what counts against a hash map's key
	// A scan of a hash map pays scanned[i] units to partition first+i.
	first   int
	scanned []int
}

// keyCost prices an operation on one key. UpdateAsync pays for each attempt when
// it learns the value, by its read or by a conflict; the write that ends it is
// paid for by then.
func keyCost(req *wire.Request, conflict bool) cost {
	update := req.Method == wire.UpdateAsync && (req.Op == wire.OpGet || req.Conditional)
	switch {
	case update && req.Op != wire.OpGet && !conflict:
		return cost{}
	case req.Kind != wire.HashMap:
		return cost{units: 1}
	case update:
		return cost{units: 2, keyReads: 1, keyWrites: 1}
	case req.Op == wire.OpGet:
		return cost{units: 1, keyReads: 1}
	}
	return cost{units: 1, keyWrites: 1}
}

// scanCost prices a hash map's page that began at a hash: a unit for each
// partition that it entered, and one for each item.
func (e *Engine) scanCost(from uint64, page []node, finished bool) cost {
	first, last := e.partitionOf(from), e.limits.Partitions-1
	if !finished {
		last = e.partitionOf(page[len(page)-1].rank)
	}
	scanned := make([]int, last-first+1)
	for i := range scanned {
		scanned[i] = 1
	}
	for _, n := range page {
		scanned[e.partitionOf(n.rank)-first]++
	}
	return cost{units: len(scanned) + len(page), first: first, scanned: scanned}
}

// charge spends a request's units. If any limit has too few left it spends
// nothing, leaves only the error in the reply, and returns false.
func (e *Engine) charge(c *call, price cost) bool {
	if c.metered && price.units > 0 {
		if status := e.spend(c, &price); status != wire.Success {
			c.reply.Reset()
			c.reply.Err = status.New()
			return false
		}
	}
	c.reply.Units = price.units
	return true
}

func (e *Engine) spend(c *call, price *cost) wire.Code {
	q, l, now := &e.quotas, e.limits, c.now
	total, place := l.Units.For(e.users.Recent(now)), e.place(c.req)
	key := catalog.Key{Place: place, Key: c.req.Key}
	first, shares := price.first, price.scanned
	if shares == nil {
		if shares = []int{price.units}; place.Kind == wire.HashMap {
			first = e.partitionOf(catalog.Scatter(key.Key))
		}
	}
	bought := e.Bill.Beyond(now, quota.MemoryRequests, &q.units, price.units, total)
	switch {
	case bought == 0 && !q.units.Allows(now, quota.Experience{}, price.units, total):
		return wire.TotalRequestsOverLimit
	case !q.structureUnits.Allows(now, place, price.units, l.StructureUnits):
		return wire.DataStructureRequestsOverLimit
	case price.keyReads > 0 && !q.keyReads.Allows(now, key, price.keyReads, l.KeyReadUnits),
		price.keyWrites > 0 && !q.keyWrites.Allows(now, key, price.keyWrites, l.KeyWriteUnits):
		return wire.PartitionRequestsOverLimit
	}
	for i, units := range shares {
		if !q.partitionUnits.Allows(now, partition{place, first + i}, units, l.PartitionUnits) {
			return wire.PartitionRequestsOverLimit
		}
	}
	q.units.Spend(now, quota.Experience{}, price.units-bought, total)
	e.Bill.Buy(now, quota.MemoryRequests, bought)
	q.structureUnits.Spend(now, place, price.units, l.StructureUnits)
	q.keyReads.Spend(now, key, price.keyReads, l.KeyReadUnits)
	q.keyWrites.Spend(now, key, price.keyWrites, l.KeyWriteUnits)
	for i, units := range shares {
		q.partitionUnits.Spend(now, partition{place, first + i}, units, l.PartitionUnits)
	}
	return wire.Success
}

// makeRoom reports whether an item of that size may take the place of old, which
// may be nil. If not, the reply has the error. What does not grow always fits.
func (e *Engine) makeRoom(c *call, old *item, bytes int) bool {
	if !c.metered {
		return true
	}
	items := 1
	if old != nil {
		items, bytes = 0, bytes-old.size()
	}
	if bytes <= 0 {
		return true
	}
	q, l, now, place := &e.quotas, e.limits, c.now, e.place(c.req)
	total, allowed := e.bytes+bytes, e.memoryQuota(now)
	if s := c.target; s != nil {
		items, bytes = items+s.items.Len(), bytes+s.bytes
	}
	bounded := place.Kind != wire.HashMap
	switch {
	case bounded && old == nil && !q.structureItems.Allows(now, place, items, l.StructureItems):
		c.reply.Err = wire.DataStructureItemsOverLimit.New(l.StructureItems)
	case bounded && !q.structureBytes.Allows(now, place, bytes, l.StructureBytes):
		c.reply.Err = wire.DataStructureMemoryOverLimit.New(l.StructureBytes)
	case (total <= allowed || !e.Bill.Open(now, quota.MemoryStorage)) && !q.bytes.Allows(now, quota.Experience{}, total, allowed):
		c.reply.Err = wire.TotalMemoryOverLimit.New(total, allowed)
	default:
		q.bytes.Observe(now, quota.Experience{}, total, allowed)
		if bounded {
			q.structureItems.Observe(now, place, items, l.StructureItems)
			q.structureBytes.Observe(now, place, bytes, l.StructureBytes)
		}
	}
	return c.reply.Err == nil
}

func (e *Engine) memoryQuota(now wire.Time) int {
	return e.limits.Memory.For(e.users.Highest(now, time.Duration(e.limits.PeakDays)*wire.Day))
}

// rent bills the memory above the quota since the last call. It drops the items
// that expire meanwhile in the order of their times, so that none is paid for longer.
func (e *Engine) rent(now wire.Time) {
	for e.rented < now {
		excess := e.bytes - e.memoryQuota(e.rented)
		if excess <= 0 {
			return
		}
		until := max(e.rented, min(now, e.expiring.Next()))
		e.Bill.Rent(e.rented, until, excess)
		for it := e.expiring.Pop(until); it != nil; it = e.expiring.Pop(until) {
			e.remove(it)
		}
		e.rented = until
	}
}

// Usage describes each quota of this scope.
func (e *Engine) Usage(now wire.Time) []quota.Use {
	q, l := &e.quotas, e.limits
	items, bytes := quota.Level{Limit: l.StructureItems}, quota.Level{Limit: l.StructureBytes}
	for _, kind := range []wire.Kind{wire.SortedMap, wire.Queue} {
		for s := range e.directory(kind).All() {
			if s.items.Len() > items.Used {
				items.Used, items.Subject = s.items.Len(), s.place.String()
			}
			if s.bytes > bytes.Used {
				bytes.Used, bytes.Subject = s.bytes, s.place.String()
			}
		}
	}
	return []quota.Use{
		q.bytes.Report(now, quota.Level{Used: e.bytes, Limit: e.memoryQuota(now)}),
		q.units.Report(now, l.Units.For(e.users.Recent(now))),
		q.structureItems.Report(now, items),
		q.structureBytes.Report(now, bytes),
		q.structureUnits.Report(now, l.StructureUnits),
		q.partitionUnits.Report(now, l.PartitionUnits),
		q.keyReads.Report(now, l.KeyReadUnits),
		q.keyWrites.Report(now, l.KeyWriteUnits),
	}
}
