// Package memory is the engine of the memory stores.
//
// An [Engine] is one scope, LIVE or TEST, with quotas of its own. Hash maps,
// sorted maps and queues share one representation (structure.go): items in a table
// by key, and in a B-tree whose order is the kind's. maps.go and queue.go hold
// the operations, quotas.go what they cost and when they are refused, and
// inspect.go the views that cost nothing. Requests arrive validated.
package memory

import (
	"slices"
	"strings"

	"github.com/sandstore/sandstore/stores/internal/catalog"
	"github.com/sandstore/sandstore/stores/internal/deadline"
	"github.com/sandstore/sandstore/stores/internal/journal"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

// Engine holds the memory structures of one scope.
type Engine struct {
	// Bill, if set, sells units and memory above the quotas.
	Bill   *quota.Bill
	rented wire.Time // when memory was last put on it

	test    bool
	limits  *wire.MemoryStoreLimits
	users   *quota.Users
	journal *journal.Journal

	afterEveryKey string // sorts behind every valid key

	structures [wire.NumKinds - wire.HashMap]catalog.Directory[structure]
	expiring   deadline.Heap[item]
	hiding     deadline.Heap[read]
	bytes      int
	quotas     quotas
}

// New returns an empty engine for the TEST or the LIVE scope.
func New(test bool, limits *wire.MemoryStoreLimits, users *quota.Users, j *journal.Journal, receipt *quota.Receipt) *Engine {
	e := &Engine{
		test: test, limits: limits, users: users, journal: j,
		afterEveryKey: strings.Repeat("\xff", min(limits.KeyBytes, wire.KB)+1),
	}
	e.quotas.init(receipt)
	return e
}

// Expire drops the items whose time has come, and shows those hidden long enough.
func (e *Engine) Expire(now wire.Time) {
	if e.Bill != nil && e.Bill.Budgets.MemorySize > 0 && e.bytes > 0 && e.rented != 0 {
		e.rent(now)
	}
	e.rented = now
	for e.expiring.Due(now) {
		if it := e.expiring.Pop(now); it != nil {
			e.remove(it)
		}
	}
	for e.hiding.Due(now) {
		if r := e.hiding.Pop(now); r != nil {
			e.reveal(r)
		}
	}
}

// call is a request on its way through the engine.
type call struct {
	now     wire.Time
	metered bool
	req     *wire.Request
	reply   *wire.Reply
	target  *structure // nil while the structure has no items
}

// Apply serves a request into an empty reply; quotas apply if it is metered.
// Expire has run for this instant.
func (e *Engine) Apply(now wire.Time, metered bool, req *wire.Request, reply *wire.Reply) {
	c := &call{now, metered, req, reply, e.directory(req.Kind).Get(req.Name, "")}
	switch req.Op {
	case wire.OpGet, wire.OpSet:
		e.applyToKey(c)
	case wire.OpRemove:
		if req.Kind == wire.Queue {
			e.removeRead(c)
		} else {
			e.applyToKey(c)
		}
	case wire.OpList:
		e.list(c)
	case wire.OpSize:
		e.size(c)
	case wire.OpAdd:
		e.add(c)
	case wire.OpRead:
		e.read(c)
	case wire.OpFlush:
		reply.Count = e.flush()
	}
}

func (e *Engine) size(c *call) {
	if !e.charge(c, cost{units: 1}) || c.target == nil {
		return
	}
	c.reply.Count = c.target.items.Len()
	if c.req.Options().ExcludeInvisible {
		c.reply.Count -= c.target.hidden
	}
}

func (e *Engine) flush() (removed int) {
	for kind := range e.structures {
		for _, s := range slices.Collect(e.structures[kind].All()) {
			removed += e.Clear(s.place)
		}
	}
	return removed
}

// Clear removes every item of a structure, and counts them.
func (e *Engine) Clear(in catalog.Place) int {
	s := e.directory(in.Kind).Get(in.Name, "")
	if s == nil {
		return 0
	}
	nodes := s.order.Items()
	for _, n := range nodes {
		e.remove(n.item)
	}
	return len(nodes)
}

func (e *Engine) directory(kind wire.Kind) *catalog.Directory[structure] {
	return &e.structures[kind-wire.HashMap]
}

func (e *Engine) place(req *wire.Request) catalog.Place {
	return catalog.Place{Kind: req.Kind, Test: e.test, Name: req.Name}
}
