package stores

import (
	"maps"

	"github.com/sandstore/sandstore/stores/datastore"
	"github.com/sandstore/sandstore/stores/internal/journal"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

// Record is the durable form of a standard store, a version of a key, an ordered
// entry or a memory item.
type Record = journal.Record

// Change is the new Record at an Address, or nil if there is none any more.
type Change = journal.Change

// State is what a universe must remember beside its records. The last minute's
// rates are not part of it.
type State struct {
	Clock     wire.Time
	Revision  int64
	Snapshot  datastore.Snapshot
	Users     quota.Users
	Tab       quota.Tab
	Bookmarks map[string]string
}

// State returns the universe's state at the given time.
func (u *Universe) State(now wire.Time) State {
	return State{u.advance(now), u.journal.Revision, u.standard.Snapshot, u.users.Clone(), u.bill.Tab, maps.Clone(u.bookmarks)}
}

// RestoreState gives a new universe a saved state. The users who were there when
// it was saved leave at that moment, so the memory quota remembers them.
func (u *Universe) RestoreState(s State) {
	u.now, u.journal.Revision, u.standard.Snapshot, u.users = s.Clock, s.Revision, s.Snapshot, s.Users.Clone()
	u.users.Set(s.Clock, 0)
	u.bill.Tab = s.Tab
	u.advance(s.Clock)
	for name, text := range s.Bookmarks {
		u.SetBookmark(name, text)
	}
}

// Restore gives a new universe a saved record. Each address comes once, and the
// versions of a key come in the order of their slots.
func (u *Universe) Restore(r *Record) {
	switch r.Kind {
	case wire.Standard:
		u.standard.Restore(r)
	case wire.Ordered:
		u.ordered.Restore(r)
	default:
		u.memory(r.Test).Restore(r)
	}
}

// Track forgets the changes so far and notes all that follow. Until its first
// call, a universe notes none.
func (u *Universe) Track() {
	u.journal.Start()
	u.scrub = false
}

// Scrub asks the data file to leave no trace of anything that has been removed.
func (u *Universe) Scrub() {
	u.scrub = true
	u.journal.Touch()
}

// WantsScrub reports whether Scrub was called since Track.
func (u *Universe) WantsScrub() bool { return u.scrub }

// Changed reports, cheaply, whether a record, or the State beyond its clock, has
// changed since Track was called.
func (u *Universe) Changed() bool { return u.journal.Changed() }

// Changes returns the last change of each record since Track was called.
func (u *Universe) Changes() []Change { return u.journal.Changes() }
