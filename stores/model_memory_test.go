package stores_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/internal/catalog"
	"github.com/sandstore/sandstore/stores/wire"
)

// memoryModel keeps all items in one list, in the order of their arrival.
type memoryModel struct {
	pager
	items    []*modelItem
	revision int64
}

type modelItem struct {
	wire.Entry
	place stores.Place
	read  string
}

const (
	modelQuota          = 512
	modelStructureItems = 6
	modelStructureBytes = 250
)

func TestMemoryStoresFollowTheModel(t *testing.T) {
	for _, kinds := range [][]wire.Kind{{wire.HashMap}, {wire.SortedMap}, {wire.Queue}, {wire.HashMap, wire.SortedMap, wire.Queue}} {
		t.Run(fmt.Sprintf("%v", kinds), rapid.MakeCheck(func(t *rapid.T) {
			limits := unreachable()
			l := &limits.MemoryStore
			l.Memory.BaseKB, l.StructureItems, l.StructureBytes = modelQuota/1024.0, modelStructureItems, modelStructureBytes
			u, s, m := stores.New(limits), &script{T: t, now: start}, &memoryModel{pager: pager{}}
			for range s.steps() {
				s.jump()
				req := s.next(kinds...)
				got := s.apply(u, req)
				got.Units = 0 // TestEachMethodCostsItsUnits has them
				s.same(req, got, m.apply(s.now, &req, &got))
			}
		}))
	}
}

func (it *modelItem) size() int {
	switch {
	case it.place.Kind == wire.Queue:
		return len(it.Value)
	case it.SortKey.Kind == wire.SortNumber:
		return len(it.Key) + len(it.Value) + 8
	}
	return len(it.Key) + len(it.Value) + len(it.SortKey.Text)
}

func (m *memoryModel) drop(which func(*modelItem) bool) int {
	before := len(m.items)
	m.items = slices.DeleteFunc(m.items, which)
	return before - len(m.items)
}

func (m *memoryModel) apply(now wire.Time, req *wire.Request, got *wire.Reply) (want wire.Reply) {
	m.drop(func(it *modelItem) bool { return it.Expires <= now })
	place, q := stores.Place{Kind: req.Kind, Test: req.Test, Name: req.Name}, req.Query
	var all, visible []*modelItem
	var old *modelItem
	for _, it := range m.items {
		if it.Visible <= now {
			it.Visible, it.read = 0, ""
		}
		if it.place != place {
			continue
		}
		if all = append(all, it); it.read == "" {
			visible = append(visible, it)
		}
		if it.Key == req.Key && req.Kind != wire.Queue {
			old = it
		}
	}
	switch {
	case req.Op == wire.OpFlush:
		want.Count = m.drop(func(it *modelItem) bool { return it.place.Test == req.Test })
	case req.Op == wire.OpSize && q.ExcludeInvisible:
		want.Count = len(visible)
	case req.Op == wire.OpSize:
		want.Count = len(all)
	case req.Op == wire.OpList:
		m.list(req, all, got, &want)
	case req.Op == wire.OpAdd:
		return m.write(now, req, place, nil)
	case req.Op == wire.OpRead:
		if want.Found = len(visible) >= q.Count || len(visible) > 0 && !q.AllOrNothing; !want.Found {
			break
		}
		m.revision++
		want.Key = fmt.Sprintf("%016x", m.revision)
		slices.SortStableFunc(visible, func(a, b *modelItem) int { return cmp.Compare(b.Priority, a.Priority) })
		for _, it := range visible[:min(q.Count, len(visible))] {
			it.Visible, it.read = now.Add(q.Invisibility), want.Key
			want.Items = append(want.Items, it.Entry)
		}
	case req.Kind == wire.Queue:
		want.Count = m.drop(func(it *modelItem) bool { return it.place == place && it.read == req.Key })
		want.Found = want.Count > 0
	default:
		if want.Found = old != nil; want.Found {
			want.Entry = old.Entry
		}
		want.Conflict = req.Op != wire.OpGet && req.Conditional && req.Revision != want.Revision
		if req.Op == wire.OpSet && !want.Conflict {
			return m.write(now, req, place, old)
		} else if req.Op == wire.OpRemove && !want.Conflict {
			m.drop(func(it *modelItem) bool { return it == old })
		}
	}
	return want
}

func (m *memoryModel) write(now wire.Time, req *wire.Request, place stores.Place, old *modelItem) wire.Reply {
	next := &modelItem{place: place, Entry: wire.Entry{
		Key: req.Key, Value: req.Value, SortKey: req.SortKey, Priority: req.Priority,
		Expires: now.Add(time.Duration(req.Expiration) * time.Second),
	}}
	total, bytes, items := next.size(), next.size(), 1
	for _, it := range m.items {
		if it != old && it.place.Test == place.Test {
			if total += it.size(); it.place == place {
				bytes, items = bytes+it.size(), items+1
			}
		}
	}
	switch bounded := req.Kind != wire.HashMap; {
	case req.Expiration == 0:
	case bounded && items > modelStructureItems:
		return wire.Reply{Err: wire.DataStructureItemsOverLimit.New(modelStructureItems)}
	case bounded && bytes > modelStructureBytes:
		return wire.Reply{Err: wire.DataStructureMemoryOverLimit.New(modelStructureBytes)}
	case total > modelQuota:
		return wire.Reply{Err: wire.TotalMemoryOverLimit.New(total, modelQuota)}
	}
	if req.Expiration > 0 || req.Kind == wire.Queue {
		m.revision++
		next.Revision = m.revision
	}
	if req.Kind == wire.Queue {
		next.Key = fmt.Sprintf("%016x", m.revision)
	}
	m.drop(func(it *modelItem) bool { return it == old })
	m.items = append(m.items, next)
	return wire.Reply{Found: old != nil, Entry: next.Entry}
}

func (m *memoryModel) list(req *wire.Request, items []*modelItem, got, want *wire.Reply) {
	q := req.Query
	bySortKey := func(a, b wire.SortKey) int {
		class := map[wire.SortKind]int{wire.SortNumber: 1, wire.SortString: 2, wire.SortNone: 3}
		return cmp.Or(class[a.Kind]-class[b.Kind], cmp.Compare(a.Number, b.Number), cmp.Compare(a.Text, b.Text))
	}
	within := func(e wire.Entry, bound wire.Bound, side int) bool {
		order := bySortKey(e.SortKey, bound.SortKey)
		if order == 0 && bound.Key != "" {
			order = cmp.Compare(e.Key, bound.Key)
		}
		return bound == wire.Bound{} || order*side > 0
	}
	order := func(a, b wire.Entry) int {
		if req.Kind == wire.HashMap {
			return cmp.Compare(catalog.Scatter(a.Key), catalog.Scatter(b.Key))
		} else if q.Descending {
			a, b = b, a
		}
		return cmp.Or(bySortKey(a.SortKey, b.SortKey), cmp.Compare(a.Key, b.Key))
	}
	var all []wire.Entry
	for _, it := range items {
		if within(it.Entry, q.Lower, 1) && within(it.Entry, q.Upper, -1) {
			all = append(all, it.Entry)
		}
	}
	slices.SortFunc(all, order)
	m.page(q, all, func(e, last wire.Entry) bool { return order(e, last) > 0 }, got, want)
}
