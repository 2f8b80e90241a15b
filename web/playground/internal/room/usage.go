package room

import (
	"cmp"
	"slices"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

// Usage is what the latest run has asked of the stores.
type Usage struct {
	Counts
	Budgets []Budget    // those that it used, by kind and server
	Quotas  []quota.Use // the experience's; their peaks include earlier runs
}

// Counts tallies a run's calls.
type Counts struct {
	Requests  int // that reached the stores
	Failures  int // there or on their server
	CacheHits int
	Throttled int // calls that had to wait for budget
	ByMethod  [wire.NumKinds][wire.NumMethods]int
}

// Budget is a server's budget, as its last call left it.
type Budget struct {
	protocol.Budget
	Server int
}

// meters gathers Usage.
type meters struct {
	counts  Counts
	budgets []Budget
}

func (m *meters) add(e *sim.Event) {
	switch e.Kind {
	case sim.Request:
		m.counts.Requests++
		m.counts.ByMethod[e.Request.Kind][e.Request.Method]++
	case sim.CacheHit:
		m.counts.CacheHits++
	case sim.Queued:
		m.counts.Throttled++
	}
	if e.Err != nil {
		m.counts.Failures++
	}
	if e.Budget.Metered {
		m.note(Budget{e.Budget, e.Server})
	}
}

func (m *meters) note(b Budget) {
	at, found := slices.BinarySearchFunc(m.budgets, b, func(a, b Budget) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Server, b.Server))
	})
	switch {
	case !found:
		m.budgets = slices.Insert(m.budgets, at, b)
	case b.Spent >= m.budgets[at].Spent: // requests can overtake each other
		m.budgets[at] = b
	}
}

func (m *meters) read(world *sim.World) Usage {
	return Usage{Counts: m.counts, Budgets: slices.Clone(m.budgets), Quotas: world.Usage()}
}
