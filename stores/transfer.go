package stores

import (
	"cmp"
	"slices"

	"github.com/sandstore/sandstore/stores/datastore"
	"github.com/sandstore/sandstore/stores/internal/journal"
	"github.com/sandstore/sandstore/stores/memory"
	"github.com/sandstore/sandstore/stores/wire"
)

// Records returns all that a structure holds, by key. A standard store's own
// record comes first, and the versions of a key come oldest first.
func (u *Universe) Records(now wire.Time, in Place) []*Record {
	u.advance(now)
	switch in.Kind {
	case wire.Standard:
		return u.standard.Records(in.Name)
	case wire.Ordered:
		var records []*Record
		for _, entry := range u.ordered.Entries(in, nil) {
			records = append(records, &Record{Address: journal.Address{Place: in, Key: entry.Key}, Entry: entry})
		}
		slices.SortFunc(records, func(a, b *Record) int { return cmp.Compare(a.Key, b.Key) })
		return records
	}
	return u.memory(in.Test).Records(in)
}

// Shipment is data from another universe.
type Shipment struct {
	// Records are valid, dated no later than now, and name no key twice. Those of
	// a standard store are in the order that Universe.Records gives. They get new
	// revisions, and a queue's items and reads get new ids.
	Records []*Record
	// A universe without data adopts the rest. The Snapshot then protects the
	// versions whose Revision is at most its own.
	Snapshot      datastore.Snapshot
	LifetimeUsers int
}

// Import takes in a shipment, which it keeps. A key that exists is replaced with
// its history, and so is a whole queue. If the shipment does not fit beside what
// the universe holds, it returns false and changes nothing.
func (u *Universe) Import(now wire.Time, s Shipment) bool {
	now = u.advance(now)
	weight := 0
	for _, r := range s.Records {
		weight += r.Weight() + len(memory.NewID(0))
	}
	if !u.Fits(weight) {
		return false
	}
	adopt := u.journal.Held == 0
	for _, r := range s.Records {
		u.vacate(now, r)
	}
	u.renumber(s, adopt)
	for _, r := range s.Records {
		if r.Kind == wire.Standard {
			u.standard.Import(r)
		} else {
			u.Restore(r)
		}
	}
	for _, r := range s.Records {
		if r.Kind == wire.Standard && r.Key == "" {
			u.standard.Tidy(r.Name)
		}
	}
	if adopt {
		u.users.Lifetime = max(u.users.Lifetime, s.LifetimeUsers)
	}
	u.journal.Touch()
	u.advance(now)
	return true
}

// vacate removes what stands in a record's way.
func (u *Universe) vacate(now wire.Time, r *Record) {
	req := wire.Request{Kind: r.Kind, Op: wire.OpRemove, Access: wire.Free, Test: r.Test, Name: r.Name, Scope: r.Scope, Key: r.Key}
	var reply wire.Reply
	switch {
	case r.Kind == wire.Queue:
		u.memory(r.Test).Clear(r.Place)
	case r.Kind.IsMemory():
		u.memory(r.Test).Apply(now, false, &req, &reply)
	case r.Kind == wire.Ordered:
		u.ordered.Apply(&req, &reply)
	case r.Key != "":
		req.Op = wire.OpErase
		u.standard.Apply(now, &req, &reply)
	}
}

// renumber gives the records revisions of this universe: first those that an
// adopted snapshot protects, so that it goes on protecting just them.
func (u *Universe) renumber(s Shipment, adopt bool) {
	var later []*Record
	number := func(r *Record) {
		if r.Entry.Revision = u.journal.Next(); r.Kind == wire.Standard && r.Key != "" {
			r.Slot = r.Entry.Revision
		}
	}
	adopt = adopt && s.Snapshot.Taken
	for _, r := range s.Records {
		if adopt && r.Kind == wire.Standard && r.Entry.Revision <= s.Snapshot.Revision {
			number(r)
		} else {
			later = append(later, r)
		}
	}
	if adopt {
		u.standard.Snapshot = datastore.Snapshot{Taken: true, At: s.Snapshot.At, Revision: u.journal.Revision}
	}
	reads := map[string]string{}
	for _, r := range later {
		if number(r); r.Kind != wire.Queue {
			continue
		}
		if r.Key = memory.NewID(r.Entry.Revision); r.Read != "" {
			if reads[r.Read] == "" {
				reads[r.Read] = memory.NewID(u.journal.Next())
			}
			r.Read = reads[r.Read]
		}
	}
}
