package stores_test

import (
	"maps"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

// standardModel is the standard stores' rules with no index and no timer.
type standardModel struct {
	pager
	stores     map[string]*modelStore
	revision   int64
	snapshotAt wire.Time
}

type modelStore struct {
	info   wire.Entry
	keys   map[string][]modelVersion
	writes map[string]int64
}

type modelVersion struct {
	wire.Entry
	superseded wire.Time
	protected  bool
}

const (
	month     = 30 * wire.Day
	scanLimit = 3
)

func TestStandardStoresFollowTheModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limits := wire.DefaultLimits()
		limits.Off, limits.DataStore.ListScanKeys = true, scanLimit
		u, s := stores.New(limits), &script{T: t, now: start}
		m := &standardModel{pager: pager{}, stores: map[string]*modelStore{}}
		for range s.steps() {
			s.jump()
			req := s.next(wire.Standard)
			got := s.apply(u, req)
			m.expire(s.now)
			s.same(req, got, m.apply(s.now, &req, &got))
		}
		m.expire(s.now)
		counts, want := map[string]int{}, map[string]int{}
		for structure := range u.Structures(s.now, stores.Place{}, "") {
			counts[structure.Name] = structure.Keys
		}
		for name, store := range m.stores {
			want[name] = 0
			for _, versions := range store.keys {
				if !versions[len(versions)-1].Deleted {
					want[name]++
				}
			}
		}
		s.same(wire.Request{}, counts, want)
	})
}

func (m *standardModel) expire(now wire.Time) {
	for name, s := range m.stores {
		for id, versions := range s.keys {
			s.keys[id] = slices.DeleteFunc(versions, func(v modelVersion) bool {
				if v.superseded != 0 {
					return now.Sub(v.superseded) >= month
				}
				return v.Deleted && now.Sub(v.Version.Updated) >= month
			})
			if len(s.keys[id]) == 0 {
				delete(s.keys, id)
				delete(s.writes, id)
			}
		}
		if s.info.Deleted && now >= s.info.Expires || !s.info.Deleted && len(s.keys) == 0 {
			delete(m.stores, name)
		}
	}
}

func (m *standardModel) apply(now wire.Time, req *wire.Request, got *wire.Reply) (want wire.Reply) {
	s, exists := m.stores[req.Name]
	if !exists { // the next expire drops it again if it stays empty
		s = &modelStore{wire.Entry{Key: req.Name, Version: wire.Version{Created: now}}, map[string][]modelVersion{}, map[string]int64{}}
		defer func() { m.stores[req.Name] = s }()
	}
	switch req.Op {
	case wire.OpSnapshot:
		m.snapshot(now, &want)
	case wire.OpListStores:
		var all []wire.Entry
		for _, name := range slices.Sorted(maps.Keys(m.stores)) {
			if info := m.stores[name].info; strings.HasPrefix(name, req.Query.Prefix) && (req.Query.ShowDeleted || !info.Deleted) {
				all = append(all, info)
			}
		}
		m.page(req.Query, all, func(e, last wire.Entry) bool { return e.Key > last.Key }, got, &want)
	case wire.OpDeleteStore, wire.OpRestoreStore:
		if !exists {
			break
		}
		if req.Op == wire.OpRestoreStore {
			s.info.Deleted, s.info.Expires = false, 0
		} else if !s.info.Deleted {
			s.info.Deleted, s.info.Expires = true, now.Add(month)
		}
		want.Found, want.Entry = true, s.info
	case wire.OpErase:
		if want.Found = len(s.keys[fullKey(req)]) > 0; want.Found {
			s.keys[fullKey(req)] = nil
		}
	default:
		if s.info.Deleted {
			want.Err = wire.DatastoreDeleted.New()
		} else if req.Op == wire.OpList {
			m.listKeys(s, req, got, &want)
		} else {
			m.applyToKey(now, s, req, got, &want)
		}
	}
	return want
}

func (m *standardModel) snapshot(now wire.Time, want *wire.Reply) {
	if want.Found = m.snapshotAt.UTC().Format(time.DateOnly) != now.UTC().Format(time.DateOnly); want.Found {
		m.snapshotAt = now
		for _, s := range m.stores {
			for _, versions := range s.keys {
				for i := range versions {
					versions[i].protected = true
				}
			}
		}
	}
	want.Version.Updated = m.snapshotAt
}

func (m *standardModel) listKeys(s *modelStore, req *wire.Request, got, want *wire.Reply) {
	q, scope := req.Query, strings.TrimSuffix(fullKey(req), req.Key)
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(s.keys)), func(id string) bool {
		return !strings.HasPrefix(id, scope+q.Prefix) || id <= m.pager[q.Cursor].Key
	})
	for i, id := range ids {
		if len(want.Items) == q.Count || q.ExcludeDeleted && i == scanLimit {
			m.expectCursor(wire.Entry{Key: ids[i-1]}, got, want)
			return
		}
		if deleted := s.keys[id][len(s.keys[id])-1].Deleted; !deleted || !q.ExcludeDeleted {
			want.Items = append(want.Items, wire.Entry{Key: strings.TrimPrefix(id, scope), Deleted: deleted})
		}
	}
}

func (m *standardModel) applyToKey(now wire.Time, s *modelStore, req *wire.Request, got, want *wire.Reply) {
	id, q := fullKey(req), req.Query
	versions := s.keys[id]
	answer := func(i int) {
		if want.Found = i >= 0 && !versions[i].Deleted; want.Found {
			want.Entry = versions[i].Entry
			want.Key = req.Key
		}
	}
	switch req.Op {
	case wire.OpGetVersionAtTime:
		answer(len(slices.DeleteFunc(slices.Clone(versions), func(v modelVersion) bool { return v.Version.Updated.UnixMilli() > q.At })) - 1)
	case wire.OpGetVersion, wire.OpRemoveVersion:
		i := slices.IndexFunc(versions, func(v modelVersion) bool { return v.Version.String() == q.Version })
		if q.Version == "nonsense" {
			want.Err = wire.InvalidVersion.New()
		} else if req.Op == wire.OpGetVersion {
			answer(i)
		} else if want.Found = i >= 0; want.Found {
			if s.keys[id] = slices.Delete(versions, i, i+1); len(s.keys[id]) > 0 {
				s.keys[id][len(s.keys[id])-1].superseded = 0
			}
		}
	case wire.OpListVersions:
		var all []wire.Entry
		for _, v := range versions {
			if at := v.Version.Updated.UnixMilli(); at >= q.MinTime && (q.MaxTime == 0 || at <= q.MaxTime) {
				all = append(all, wire.Entry{Version: v.Version, Deleted: v.Deleted})
			}
		}
		if q.Descending {
			slices.Reverse(all)
		}
		m.page(q, all, func(e, last wire.Entry) bool {
			return e.Version.Writes != last.Version.Writes && e.Version.Writes < last.Version.Writes == q.Descending
		}, got, want)
	default:
		answer(len(versions) - 1)
		if want.Conflict = req.Op != wire.OpGet && req.Conditional && req.Revision != want.Revision; !want.Conflict && req.Op != wire.OpGet {
			m.write(now, s, req, want)
		}
	}
}

// write applies a write to a key whose present value is in want.
func (m *standardModel) write(now wire.Time, s *modelStore, req *wire.Request, want *wire.Reply) {
	id := fullKey(req)
	next := wire.Entry{Key: req.Key, Deleted: req.Op == wire.OpRemove, Version: wire.Version{Created: now, Updated: now}}
	if want.Found {
		next.Version.Created = want.Version.Created
	} else if next.Deleted {
		return
	}
	if !next.Deleted {
		var ok bool
		if next.Value, ok = modelValue(req, want.Value); !ok {
			*want = wire.Reply{Err: wire.ValueNotNumeric.New()}
			return
		}
		next.UserIDs, next.Metadata = req.UserIDs, req.Metadata
		s.keys[id] = slices.DeleteFunc(s.keys[id], func(v modelVersion) bool {
			return !v.protected && v.Version.Updated.UTC().Truncate(time.Hour).Equal(now.UTC().Truncate(time.Hour))
		})
	}
	m.revision++
	s.writes[id]++
	next.Revision, next.Version.Writes, s.info.Version.Updated = m.revision, s.writes[id], now
	if end := len(s.keys[id]) - 1; end >= 0 && s.keys[id][end].superseded == 0 {
		s.keys[id][end].superseded = now
	}
	if s.keys[id] = append(s.keys[id], modelVersion{Entry: next}); !next.Deleted {
		want.Entry = next
	}
}

func modelValue(req *wire.Request, old string) (string, bool) {
	if req.Op == wire.OpSet {
		return req.Value, true
	}
	sum := big.NewInt(req.Delta)
	if old != "" {
		n, ok := new(big.Int).SetString(old, 10)
		if !ok {
			return "", false
		}
		sum.Add(sum, n)
	}
	return sum.String(), sum.IsInt64()
}
