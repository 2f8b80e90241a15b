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
		e.journal.Put(s.record())
	}
}

func (s *store) record() *journal.Record {
	r := &journal.Record{Address: s.address("", 0)}
	s.describe(&r.Entry)
	return r
}

func (e *Engine) saveVersion(k *key, v *version) {
	if e.journal.On() {
		e.journal.Put(k.record(v))
	}
}

func (k *key) record(v *version) *journal.Record {
	r := &journal.Record{Address: k.store.address(k.id, v.slot), KeyWrites: k.writes, Superseded: v.superseded}
	v.describe("", &r.Entry)
	r.Entry.Revision = v.revision // a tombstone has one too, though replies hide it
	return r
}

// Records returns the record of a store, and then those of its keys' versions, in order.
func (e *Engine) Records(name string) []*journal.Record {
	s := e.stores.Get(name, "")
	if s == nil {
		return nil
	}
	records := []*journal.Record{s.record()}
	for _, k := range s.index.Items() {
		for i := range k.count() {
			records = append(records, k.record(k.version(i)))
		}
	}
	return records
}

// Import adds a record to a store that may be in use. A store's own record comes
// before its keys, and widens the times of one that exists. A key must be new.
func (e *Engine) Import(r *journal.Record) {
	s, times := e.stores.Get(r.Name, ""), r.Entry.Version
	if s == nil && r.Key == "" {
		s = e.addStore(r.Name, times.Created)
	} else if s == nil {
		s = e.addStore(r.Name, times.Updated)
	}
	if r.Key != "" {
		e.Restore(r)
	} else if s.created = min(s.created, times.Created); r.Entry.Deleted && !s.deleted {
		s.deleted = true
		e.doomed.Set(&s.purge, s, r.Entry.Expires)
	}
	s.updated = max(s.updated, times.Updated)
	e.saveStore(s)
}

// Tidy drops a store to which an import has brought no key.
func (e *Engine) Tidy(name string) {
	if s := e.stores.Get(name, ""); s != nil {
		e.dropIfEmpty(s)
	}
}

func (e *Engine) dropVersion(k *key, v *version) {
	e.journal.Held -= k.weigh(v)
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
	e.journal.Held += k.weigh(&k.latest)
}
