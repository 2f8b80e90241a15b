package stores_test

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/internal/catalog"
	"github.com/sandstore/sandstore/stores/wire"
)

// orderedModel is a map for each store, sorted anew for each page.
type orderedModel struct {
	pager
	boards   map[[2]string]map[string]wire.Entry
	revision int64
}

func TestOrderedStoresFollowTheModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limits := wire.DefaultLimits()
		limits.Off = true
		u, s := stores.New(limits), &script{T: t, now: start}
		m := &orderedModel{pager: pager{}, boards: map[[2]string]map[string]wire.Entry{}}
		for range s.steps() {
			s.jump()
			req := s.next(wire.Ordered)
			got := s.apply(u, req)
			s.same(req, got, m.apply(&req, &got))
		}
	})
}

func (m *orderedModel) apply(req *wire.Request, got *wire.Reply) (want wire.Reply) {
	name := [2]string{req.Name, req.Scope}
	if m.boards[name] == nil {
		m.boards[name] = map[string]wire.Entry{}
	}
	board, q := m.boards[name], req.Query
	switch req.Op {
	case wire.OpBatchGet:
		for _, key := range q.Keys {
			if e, ok := board[key]; ok {
				want.Items = append(want.Items, e)
			}
		}
		return want
	case wire.OpList:
		number := func(e wire.Entry) int64 {
			n, _ := strconv.ParseInt(e.Value, 10, 64)
			return n
		}
		order := func(a, b wire.Entry) int {
			if q.Descending {
				a, b = b, a
			}
			return cmp.Or(cmp.Compare(number(a), number(b)), cmp.Compare(catalog.Scatter(a.Key), catalog.Scatter(b.Key)))
		}
		all := slices.DeleteFunc(slices.SortedFunc(maps.Values(board), order), func(e wire.Entry) bool {
			return q.HasMin && number(e) < q.Min || q.HasMax && number(e) > q.Max
		})
		m.page(q, all, func(e, last wire.Entry) bool { return order(e, last) > 0 }, got, &want)
		return want
	}
	want.Entry, want.Found = board[req.Key]
	switch {
	case req.Op == wire.OpGet:
	case req.Conditional && req.Revision != want.Revision:
		want.Conflict = true
	case req.Op == wire.OpRemove:
		delete(board, req.Key)
	default:
		value, ok := modelValue(req, want.Value)
		if !ok {
			return wire.Reply{Err: wire.ValueNotNumeric.New()}
		}
		m.revision++
		want.Entry = wire.Entry{Key: req.Key, Value: value, Revision: m.revision}
		board[req.Key] = want.Entry
	}
	return want
}
