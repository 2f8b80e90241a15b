package stores_test

import (
	"flag"
	"math"
	"os"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

// TestMain seeds the property tests. -rapid.seed=0 draws a new seed instead.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func pick[T any](t *rapid.T, label string, from ...T) T {
	return rapid.SampledFrom(from).Draw(t, label)
}

// script draws requests over a few names, so that they meet, and with what
// earlier replies gave out: revisions, version ids, read ids and cursors.
type script struct {
	*rapid.T
	now      wire.Time
	revision int64
	versions []wire.Entry
	reads    []wire.Request
	resume   []wire.Request
}

func (s *script) steps() int { return pick(s.T, "steps", 300, 100, 10) }

// jump moves the clock, often to the very instant at which something ends.
func (s *script) jump() {
	if rapid.IntRange(0, 5).Draw(s.T, "jumps") == 5 {
		s.now = s.now.Add(pick(s.T, "jump", time.Second, time.Millisecond, 29*time.Second, 30*time.Second, 20*time.Minute,
			time.Hour, time.Hour, wire.Day, 8*wire.Day, 15*wire.Day, 30*wire.Day-time.Second, 30*wire.Day))
	}
}

func (s *script) next(kinds ...wire.Kind) wire.Request {
	t := s.T
	if len(s.resume) > 0 && rapid.IntRange(0, 6).Draw(t, "resumes") == 6 {
		return s.resume[len(s.resume)-1-rapid.IntRange(0, len(s.resume)-1).Draw(t, "listing")]
	}
	req := wire.Request{
		Kind: pick(t, "kind", kinds...), Name: pick(t, "name", "A", "A", "A", "AB", "B"),
		Key:   pick(t, "key", "a", "b", "ab", "x/a", "c", "d", "long key 1", "long key 2", "\xff\x00"),
		Value: pick(t, "value", "1", "2", "-7", "9223372036854775807", "-9223372036854775808"),
		Query: &wire.Query{Count: rapid.IntRange(1, 4).Draw(t, "count"), Descending: rapid.Bool().Draw(t, "descending")},
	}
	if req.Conditional = rapid.IntRange(0, 4).Draw(t, "conditional") == 4; req.Conditional {
		req.Revision = pick(t, "revision", s.revision, 0)
		req.Method = pick(t, "method", wire.UpdateAsync, wire.SetAsync)
	}
	switch req.Kind {
	case wire.Standard:
		s.standard(&req)
	case wire.Ordered:
		s.ordered(&req)
	default:
		s.memory(&req)
	}
	return req
}

func (s *script) standard(req *wire.Request) {
	t, q := s.T, req.Query
	req.Op = pick(t, "op", wire.OpSet, wire.OpSet, wire.OpSet, wire.OpRemove, wire.OpListVersions, wire.OpGet, wire.OpIncrement,
		wire.OpList, wire.OpGetVersion, wire.OpGetVersionAtTime, wire.OpRemoveVersion, wire.OpSet, wire.OpListStores,
		wire.OpSnapshot, wire.OpRestoreStore, wire.OpDeleteStore, wire.OpRestoreStore, wire.OpErase)
	if req.Scope = pick(t, "scope", "global", "global", "global", "", "global/x", "g"); req.Scope == "" {
		req.Key = "global/" + req.Key
	}
	req.Value = pick(t, "document", req.Value, `{"coins":5}`, text(200))
	req.UserIDs = pick(t, "user ids", nil, []int64{42, -1})
	req.Metadata = pick(t, "metadata", "", `{"v":1}`)
	req.Delta = pick[int64](t, "delta", 1, -3)
	q.Prefix = pick(t, "prefix", "", "a", "A", "g", "global/l")
	q.ExcludeDeleted, q.ShowDeleted = rapid.Bool().Draw(t, "exclude"), rapid.Bool().Draw(t, "show")
	q.Version, q.At = "nonsense", s.now.UnixMilli()
	if len(s.versions) > 0 && req.Op >= wire.OpListVersions {
		known := s.versions[len(s.versions)-1-rapid.IntRange(0, len(s.versions)-1).Draw(t, "version")]
		req.Scope, req.Key, q.Version = "", known.Key, known.Version.String()
		q.At = known.Version.Updated.UnixMilli() + pick[int64](t, "offset", 0, -1, 1)
		q.MinTime, q.MaxTime = pick(t, "min time", 0, q.At), pick(t, "max time", 0, q.At)
	}
}

func (s *script) ordered(req *wire.Request) {
	t, q := s.T, req.Query
	req.Op = pick(t, "op", wire.OpSet, wire.OpList, wire.OpSet, wire.OpIncrement, wire.OpGet, wire.OpRemove, wire.OpBatchGet)
	req.Scope = pick(t, "scope", "global", "global", "g")
	req.Delta = pick[int64](t, "delta", 1, -1, 0)
	q.Keys = []string{req.Key, "b", "c"}
	q.Min, q.HasMin = pick[int64](t, "min", 1, -7, math.MinInt64), rapid.Bool().Draw(t, "has min")
	q.Max, q.HasMax = pick[int64](t, "max", 2, 1, math.MaxInt64), rapid.Bool().Draw(t, "has max")
}

func (s *script) memory(req *wire.Request) {
	t, q := s.T, req.Query
	sortKey := func(label string) wire.SortKey {
		return pick(t, label, wire.SortKey{}, wire.NumberKey(0), wire.NumberKey(math.Copysign(0, -1)), wire.NumberKey(-2.5),
			wire.NumberKey(1), wire.NumberKey(math.Nextafter(1, 2)), wire.NumberKey(-1e300),
			wire.StringKey(""), wire.StringKey("long text 1"), wire.StringKey("long text 2"), wire.StringKey("\xff"))
	}
	req.Test = rapid.IntRange(0, 7).Draw(t, "test") == 7
	req.Value = pick(t, "document", req.Value, text(60))
	req.Expiration = pick[int64](t, "expiration", 3_888_000, 3_888_000, 30, 3600, 1, 0)
	switch req.Kind {
	case wire.HashMap:
		req.Op = pick(t, "op", wire.OpSet, wire.OpList, wire.OpSet, wire.OpGet, wire.OpRemove)
	case wire.SortedMap:
		req.Op = pick(t, "op", wire.OpSet, wire.OpList, wire.OpSet, wire.OpGet, wire.OpRemove, wire.OpSize)
		req.SortKey = sortKey("sort key")
		q.Lower = pick(t, "lower", wire.Bound{}, wire.Bound{Key: pick(t, "lower key", "", "b"), SortKey: sortKey("lower sort key")})
		q.Upper = pick(t, "upper", wire.Bound{}, wire.Bound{Key: pick(t, "upper key", "", "c"), SortKey: sortKey("upper sort key")})
	default:
		req.Op = pick(t, "op", wire.OpAdd, wire.OpRead, wire.OpAdd, wire.OpRemove, wire.OpSize)
		req.Priority = pick(t, "priority", 0, 1, -1, 0.5)
		q.AllOrNothing, q.ExcludeInvisible = rapid.Bool().Draw(t, "all"), rapid.Bool().Draw(t, "visible")
		q.Invisibility = pick(t, "invisibility", 30*time.Second, 0, wire.Day)
		if req.Op == wire.OpRemove && len(s.reads) > 0 {
			*req = s.reads[len(s.reads)-1-rapid.IntRange(0, len(s.reads)-1).Draw(t, "read")]
		}
	}
	if rapid.IntRange(0, 199).Draw(t, "flushes") == 100 {
		req.Op = wire.OpFlush
	}
}

// apply serves a request, and remembers what later ones can use.
func (s *script) apply(u *stores.Universe, req wire.Request) wire.Reply {
	var reply wire.Reply
	u.Apply(s.now, &req, &reply)
	s.revision = reply.Revision
	if req.Kind == wire.Standard && req.Op == wire.OpSet && reply.Revision != 0 {
		s.versions = append(s.versions, wire.Entry{Key: fullKey(&req), Version: reply.Version})
	}
	if req.Op == wire.OpRead && reply.Found {
		s.reads = append(s.reads, with(req, func(r *wire.Request) { r.Op, r.Key = wire.OpRemove, reply.Key }))
	}
	if reply.Cursor != "" {
		req.Query = new(*req.Query)
		req.Query.Cursor = reply.Cursor
		s.resume = append(s.resume, req)
	}
	return reply
}

func (s *script) same(req wire.Request, got, want any) {
	s.Helper()
	if !reflect.DeepEqual(got, want) {
		s.Fatalf("%s %s at %s: %+v %+v\n got %+v\nwant %+v", req.Kind, req.Op, s.now, req, req.Query, got, want)
	}
}

func fullKey(req *wire.Request) string {
	if req.Scope == "" {
		return req.Key
	}
	return req.Scope + "/" + req.Key
}

// pager lets a model page through a listing without knowing how cursors are written.
type pager map[string]wire.Entry

// page keeps the first count of the entries that are beyond the request's cursor,
// and expects a cursor, whatever its text, exactly if more are left.
func (p pager) page(q *wire.Query, all []wire.Entry, beyond func(e, last wire.Entry) bool, got, want *wire.Reply) {
	for _, e := range all {
		if q.Cursor != "" && !beyond(e, p[q.Cursor]) {
			continue
		}
		if len(want.Items) == q.Count {
			p.expectCursor(want.Items[q.Count-1], got, want)
			return
		}
		want.Items = append(want.Items, e)
	}
}

func (p pager) expectCursor(last wire.Entry, got, want *wire.Reply) {
	if want.Cursor = got.Cursor; got.Cursor == "" {
		want.Cursor = "any cursor"
	}
	p[want.Cursor] = last
}
