package datastore

import (
	"cmp"
	"iter"
	"strings"

	"github.com/sandstore/sandstore/stores/internal/catalog"
	"github.com/sandstore/sandstore/stores/internal/cursor"
	"github.com/sandstore/sandstore/stores/wire"
)

// page returns where a listing resumes and how long its page is. A size of 0
// means that the cursor is bad and the reply says so.
func (e *Engine) page(q *wire.Query, defaultSize int, reply *wire.Reply) (cursor.Position, int) {
	after, ok := cursor.Parse(q.Cursor)
	if !ok {
		reply.Err = wire.InvalidExclusiveStartKey.New()
		return after, 0
	}
	return after, min(cmp.Or(q.Count, defaultSize), e.limits.MaxPageSize)
}

func (e *Engine) listStores(q *wire.Query, reply *wire.Reply) {
	after, size := e.page(q, e.limits.StorePageSize, reply)
	if size == 0 {
		return
	}
	for s := range e.stores.After(catalog.Place{Name: after.Key}, q.Prefix) {
		if s.deleted && !q.ShowDeleted {
			continue
		}
		if len(reply.Items) == size {
			reply.Cursor = cursor.Position{Key: reply.Items[size-1].Key}.String()
			return
		}
		s.describe(catalog.Append(reply))
	}
}

func (e *Engine) listKeys(s *store, scope string, q *wire.Query, reply *wire.Reply) {
	after, size := e.page(q, e.limits.KeyPageSize, reply)
	if size == 0 || s == nil {
		return
	}
	prefix := fullID(scope, q.Prefix)
	checked, last := 0, ""
	s.index.Ascend(&key{id: max(prefix, after.Key+"\x00")}, func(k *key) bool {
		if !strings.HasPrefix(k.id, prefix) {
			return false
		}
		if len(reply.Items) == size || q.ExcludeDeleted && checked == e.limits.ListScanKeys {
			reply.Cursor = cursor.Position{Key: last}.String()
			return false
		}
		checked, last = checked+1, k.id
		if deleted := k.latest.value == ""; !deleted || !q.ExcludeDeleted {
			item := catalog.Append(reply)
			item.Key, item.Deleted = k.id[len(prefix)-len(q.Prefix):], deleted
		}
		return true
	})
}

func (e *Engine) listVersions(k *key, q *wire.Query, reply *wire.Reply) {
	after, size := e.page(q, e.limits.VersionPageSize, reply)
	if size == 0 {
		return
	}
	resumed := q.Cursor != ""
	from := k.first(func(v wire.Version) bool {
		return (q.MinTime == 0 || v.Updated.UnixMilli() >= q.MinTime) && (!resumed || q.Descending || v.Writes > after.Number)
	})
	to := k.first(func(v wire.Version) bool {
		return q.MaxTime != 0 && v.Updated.UnixMilli() > q.MaxTime || resumed && q.Descending && v.Writes >= after.Number
	})
	for n := range min(to-from, size) {
		v := k.version(from + n)
		if q.Descending {
			v = k.version(to - 1 - n)
		}
		item := catalog.Append(reply)
		item.Version, item.Deleted = v.id, v.value == ""
	}
	if to-from > size {
		reply.Cursor = cursor.Position{Number: reply.Items[size-1].Version.Writes}.String()
	}
}

// Structures yields the stores after the given one whose names start with prefix.
func (e *Engine) Structures(after catalog.Place, prefix string) iter.Seq[catalog.Structure] {
	return func(yield func(catalog.Structure) bool) {
		for s := range e.stores.After(after, prefix) {
			var entry wire.Entry
			s.describe(&entry)
			if !yield(catalog.Structure{
				Place: catalog.Place{Name: s.name}, Keys: s.live, Bytes: s.measure(),
				Created: s.created, Updated: s.updated, Deleted: s.deleted, Expires: entry.Expires,
			}) {
				return
			}
		}
	}
}

// Entries yields the latest version of each key of a scope that starts with
// prefix, from beyond a position or from the start if that is nil.
func (e *Engine) Entries(in catalog.Place, prefix string, after *cursor.Position) iter.Seq2[cursor.Position, wire.Entry] {
	return func(yield func(cursor.Position, wire.Entry) bool) {
		s := e.stores.Get(in.Name, "")
		if s == nil {
			return
		}
		full := fullID(in.Scope, prefix)
		from := key{id: full}
		if after != nil {
			from.id = max(full, after.Key+"\x00")
		}
		s.index.Ascend(&from, func(k *key) bool {
			if !strings.HasPrefix(k.id, full) {
				return false
			}
			var entry wire.Entry
			k.latest.describe(k.id[len(full)-len(prefix):], &entry)
			return yield(cursor.Position{Key: k.id}, entry)
		})
	}
}

// Scopes returns up to count scopes of a store that hold keys, from beyond after.
func (e *Engine) Scopes(name, after string, count int) []string {
	s := e.stores.Get(name, "")
	if s == nil {
		return nil
	}
	var scopes []string
	for len(scopes) < count {
		var from key
		if after != "" {
			from.id = after + "0" // the byte after '/'
		}
		found := false
		s.index.Ascend(&from, func(k *key) bool {
			after, _, found = strings.Cut(k.id, "/")
			return false
		})
		if !found {
			break
		}
		scopes = append(scopes, after)
	}
	return scopes
}

// Peek returns a key's value, also from a store that is marked for deletion.
func (e *Engine) Peek(in catalog.Place, name string) (entry wire.Entry, found bool) {
	v := e.stores.Get(in.Name, "").find(in.Scope, name).current()
	if found = v.value != ""; found {
		v.describe(name, &entry)
	}
	return entry, found
}

// History returns a key's versions with their values, oldest first.
func (e *Engine) History(in catalog.Place, name string) []wire.Entry {
	k := e.stores.Get(in.Name, "").find(in.Scope, name)
	entries := make([]wire.Entry, k.count())
	for i := range entries {
		v := k.version(i)
		v.describe(name, &entries[i])
		if v != &k.latest {
			entries[i].Expires = v.superseded.Add(days(e.limits.VersionDays))
		} else if v.value == "" {
			entries[i].Expires = v.id.Updated.Add(days(e.limits.VersionDays))
		}
	}
	return entries
}
