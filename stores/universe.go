// Package stores is the back end of DataStoreService and MemoryStoreService.
//
// A [Universe] is a deterministic state machine that is handed the time. Scripts,
// REST and the web page all pass through [Universe.Apply], which validates a
// request, counts it against the experience's rates (rates.go) and gives it to
// the engine of its kind: packages datastore, ordered and memory. Package wire
// defines the requests, replies, errors and limits.
//
// inspect.go has views for tools, which cost no quota and change nothing.
// records.go is what package disk needs to keep a universe in a file, and
// transfer.go moves records from one universe to another. bookmarks.go keeps the
// progress of an operator's job with the data that it has changed.
// extended.go has Extended Services, and capacity.go a bound on a universe's size.
package stores

import (
	"math"

	"github.com/sandstore/sandstore/stores/datastore"
	"github.com/sandstore/sandstore/stores/internal/journal"
	"github.com/sandstore/sandstore/stores/memory"
	"github.com/sandstore/sandstore/stores/ordered"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

// Universe holds the stores of one experience. It is for one goroutine at a time.
//
// Its clock never runs backwards: every method that takes the time uses the
// latest that it has seen, and first expires whatever is due by then.
type Universe struct {
	limits  wire.Limits
	now     wire.Time
	users   quota.Users
	journal journal.Journal
	rates   rates
	receipt quota.Receipt
	bill    quota.Bill
	budgets [quota.NumResources]*float64 // those that SetBudget chose

	capacity  int
	bookmarks map[string]string
	scrub     bool

	standard   *datastore.Engine
	ordered    *ordered.Engine
	live, test *memory.Engine
}

// New returns an empty universe without users. The limits must be valid.
func New(limits wire.Limits) *Universe {
	u := &Universe{limits: limits, now: math.MinInt64}
	u.standard = datastore.New(&u.limits.DataStore, &u.journal)
	u.ordered = ordered.New(&u.journal)
	u.live = memory.New(false, &u.limits.MemoryStore, &u.users, &u.journal, &u.receipt)
	u.live.Bill, u.bill.Budgets = &u.bill, &u.limits.Extended
	u.test = memory.New(true, &u.limits.MemoryStore, &u.users, &u.journal, &u.receipt)
	u.rates.init(&u.receipt)
	return u
}

// Limits returns the limits that the universe keeps.
func (u *Universe) Limits() wire.Limits { return u.limits }

// SetLimits changes them, and keeps the data. A version that is already waiting
// to expire keeps its date until its key is next written.
func (u *Universe) SetLimits(limits wire.Limits) {
	u.limits = limits
	for r, dollars := range u.budgets {
		if dollars != nil {
			*u.bill.Budget(quota.Resource(r)) = *dollars
		}
	}
}

// SetUsers tells the universe how many users are in the experience now, and how
// many have ever been. The second number never falls.
func (u *Universe) SetUsers(now wire.Time, concurrent, lifetime int) {
	lifetime = max(u.users.Lifetime, lifetime, concurrent)
	if concurrent != u.users.Concurrent || lifetime != u.users.Lifetime {
		u.journal.Touch()
	}
	u.users.Set(u.advance(now), concurrent)
	u.users.Lifetime = lifetime
}

// Apply serves a request at the given time and overwrites reply with the answer.
// A request that fails changes nothing that is stored.
func (u *Universe) Apply(now wire.Time, req *wire.Request, reply *wire.Reply) {
	now = u.advance(now)
	u.receipt = u.receipt[:0]
	reply.Reset()
	if reply.Err = u.limits.Check(now, req); reply.Err != nil {
		return
	}
	metered := req.Access == wire.Metered && !u.limits.Off
	switch {
	case req.Access == wire.Denied && req.Kind.IsMemory():
		reply.Err = wire.AccessDenied.New()
	case req.Access == wire.Denied && (req.Op.Writes() || req.Method == wire.UpdateAsync):
		reply.Err = wire.StudioWriteNotAllowed.New()
	case req.Access == wire.Denied:
		reply.Err = wire.StudioAccessToApisNotAllowed.New()
	case u.capacity > 0 && u.overflows(now, req):
		if reply.Err = wire.UniverseFull.New(); req.Kind.IsMemory() {
			reply.Err = wire.UniverseMemoryFull.New()
		}
	case req.Kind.IsMemory():
		u.memory(req.Test).Apply(now, metered, req, reply)
	case !metered || req.Op == wire.OpSnapshot:
		u.applyToStore(now, req, reply)
	case req.Op.Writes():
		if reply.Err = u.admit(now, req, len(req.Value)); reply.Err == nil {
			u.applyToStore(now, req, reply)
		}
	default: // a read's size is known only once it is done, and it can be thrown away
		u.applyToStore(now, req, reply)
		if err := u.admit(now, req, len(reply.Value)); err != nil {
			reply.Reset()
			reply.Err = err
		}
	}
}

// Charges returns the level of each quota that the last request counted against,
// or of the one that refused it. The next Apply overwrites it.
func (u *Universe) Charges() []quota.Charge { return u.receipt }

func (u *Universe) applyToStore(now wire.Time, req *wire.Request, reply *wire.Reply) {
	if req.Kind == wire.Ordered {
		u.ordered.Apply(req, reply)
	} else {
		u.standard.Apply(now, req, reply)
	}
}

func (u *Universe) memory(test bool) *memory.Engine {
	if test {
		return u.test
	}
	return u.live
}

// advance moves the clock, and returns it.
func (u *Universe) advance(now wire.Time) wire.Time {
	u.now = max(u.now, now)
	u.standard.Expire(u.now)
	u.live.Expire(u.now)
	u.test.Expire(u.now)
	return u.now
}
