package datastore

import (
	"github.com/sandstore/sandstore/stores/internal/catalog"
	"github.com/sandstore/sandstore/stores/internal/journal"
)

func (s *store) address(id string, slot int64) journal.Address {
	return journal.Address{Place: catalog.Place{Name: s.name}, Key: id, Slot: slot}
}

func (e *Engine) saveStore(s *store) {
	if e.journal.On() {
		r := &journal.Record{Address: s.address("", 0)}
		s.describe(&r.Entry)
		e.journal.Put(r)
	}
}

func (e *Engine) saveVersion(k *key, v *version) {
	if e.journal.On() {
		r := &journal.Record{Address: k.store.address(k.id, v.slot), KeyWrites: k.writes, Superseded: v.superseded}
		v.describe("", &r.Entry)
		r.Entry.Revision = v.revision // a tombstone has one too, though replies hide it
		e.journal.Put(r)
	}
}

func (e *Engine) dropVersion(k *key, v *version) {
	if e.journal.On() {
		e.journal.Delete(k.store.address(k.id, v.slot))
	}
}

// Restore loads a record. A key's versions must come oldest first.
func (e *Engine) Restore(r *journal.Record) {
	s := e.stores.Get(r.Name, "")
	if s == nil {
		s = e.addStore(r.Name, 0)
	}
	if r.Key == "" {
		s.created, s.updated = r.Entry.Version.Created, r.Entry.Version.Updated
		if s.deleted = r.Entry.Deleted; s.deleted {
			e.doomed.Set(&s.purge, s, r.Entry.Expires)
		}
		return
	}
	k := s.find("", r.Key)
	if k == nil {
		k = s.addKey(r.Key)
	} else {
		k.older = append(k.older, k.latest)
	}
	k.writes = r.KeyWrites
	e.setLatest(k, &version{
		value: r.Entry.Value, attributes: newAttributes(r.Entry.UserIDs, r.Entry.Metadata),
		revision: r.Entry.Revision, id: r.Entry.Version, slot: r.Slot, superseded: r.Superseded,
	})
}
