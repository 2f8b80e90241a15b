package stores_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

var globalScope = stores.Place{Name: "S", Scope: "global"}

func (w *world) history(key string) string { return valuesOf(w.History(w.now, globalScope, key)) }

func TestOneVersionIsKeptForEachHour(t *testing.T) {
	w := newWorld(t)
	replaced := w.do(set(wire.Standard, "k", "1")).Version
	w.equal(replaced.String(), "08DE48C8B4F80000.0000000001.08DE48C8B4F80000.01")
	w.wait(time.Hour - time.Millisecond)
	kept := w.do(set(wire.Standard, "k", "2")).Version
	w.wait(time.Millisecond)
	latest := w.do(set(wire.Standard, "k", "3")).Version
	w.equal(w.history("k"), "2 3")
	w.equal(latest, wire.Version{Created: start, Writes: 3, Updated: w.now})

	byID := func(id string) wire.Request {
		return query(wire.Standard, wire.OpGetVersion, "k", wire.Query{Version: id})
	}
	w.equal(w.do(byID(replaced.String())).Found, false)
	w.equal(w.do(byID(kept.String())).Value, "2")
	w.expect(wire.InvalidVersion, byID("1"))
	w.equal(w.do(query(wire.Standard, wire.OpGetVersionAtTime, "k", wire.Query{At: w.now.UnixMilli() - 1})).Value, "2")
}

func TestVersionsExpireThirtyDaysAfterTheyWereSuperseded(t *testing.T) {
	w := newWorld(t)
	w.do(set(wire.Standard, "k", "1"))
	w.wait(100 * wire.Day)
	w.do(set(wire.Standard, "k", "2"))
	w.wait(30*wire.Day - 1)
	w.equal(w.history("k"), "1 2")
	w.wait(1)
	w.equal(w.history("k"), "2")
	w.wait(1000 * wire.Day)
	w.equal(w.history("k"), "2")
}

func TestRemoveLeavesATombstoneForThirtyDays(t *testing.T) {
	w := newWorld(t)
	w.do(set(wire.Standard, "k", "1"))
	w.equal(w.do(request(wire.Standard, wire.OpRemove, "k")).Value, "1")
	w.equal(w.do(request(wire.Standard, wire.OpRemove, "k")).Found, false)
	w.equal(w.history("k"), "1 removed")
	w.equal(keysOf(w.do(request(wire.Standard, wire.OpList, "")).Items), "k")
	w.equal(keysOf(w.do(query(wire.Standard, wire.OpList, "", wire.Query{ExcludeDeleted: true})).Items), "")
	w.wait(30 * wire.Day)
	w.equal(w.history("k"), "")
	w.equal(keysOf(w.do(request(wire.Standard, wire.OpListStores, "")).Items), "")
}

func TestASnapshotProtectsTheHoursEarlierWrites(t *testing.T) {
	w := newWorld(t)
	snapshot := wire.Request{Op: wire.OpSnapshot}
	w.wait(3*time.Hour + 10*time.Minute)
	w.do(set(wire.Standard, "k", `"good"`))
	w.wait(19 * time.Minute)
	w.equal(w.do(snapshot).Found, true)
	taken := w.now
	w.wait(time.Minute)
	w.do(set(wire.Standard, "k", `"bad"`))
	again := w.do(snapshot)
	w.equal([]any{again.Found, again.Version.Updated}, []any{false, taken})
	w.do(set(wire.Standard, "k", `"worse"`))
	w.equal(w.history("k"), `"good" "worse"`)
	w.now = start.Add(wire.Day)
	w.equal(w.do(snapshot).Found, true)
}

func TestAMarkedStoreCanBeRestoredForThirtyDays(t *testing.T) {
	w := newWorld(t)
	mark, restore := request(wire.Standard, wire.OpDeleteStore, ""), request(wire.Standard, wire.OpRestoreStore, "")
	w.do(set(wire.Standard, "k", "12345"))
	w.do(mark)
	w.expect(wire.DatastoreDeleted, get(wire.Standard, "k"))
	w.expect(wire.DatastoreDeleted, set(wire.Standard, "k", "2"))
	w.wait(29 * wire.Day)
	w.equal(w.use(quota.Storage).Used, 5)
	w.equal(w.do(restore).Found, true)
	w.wait(5 * wire.Day)
	w.equal(w.do(get(wire.Standard, "k")).Value, "12345")

	w.do(mark)
	w.wait(31 * wire.Day)
	w.equal(w.do(restore).Found, false)
	w.equal(w.do(get(wire.Standard, "k")).Found, false)
	w.equal(w.use(quota.Storage).Used, 0)
}

func TestScopesArePrefixesOfKeys(t *testing.T) {
	w := newWorld(t)
	in := func(scope string, req wire.Request) wire.Request {
		return with(req, func(r *wire.Request) { r.Scope = scope })
	}
	w.do(set(wire.Standard, "k", "1"))
	w.do(in("gold", set(wire.Standard, "k", "2")))
	w.do(in("", set(wire.Standard, "gold-2/a/b", "3")))
	w.equal(w.do(in("", get(wire.Standard, "gold/k"))).Value, "2")
	w.equal(w.do(in("gold-2", get(wire.Standard, "a/b"))).Value, "3")
	w.equal(keysOf(w.do(in("gold", request(wire.Standard, wire.OpList, ""))).Items), "k")
	w.equal(keysOf(w.do(in("", request(wire.Standard, wire.OpList, ""))).Items), "global/k gold-2/a/b gold/k")
	w.expect(wire.AllScopesKeyInvalid, in("", get(wire.Standard, "k")))
	w.equal(w.Scopes(w.now, "S", "", 10), []string{"global", "gold-2", "gold"})
	w.equal(w.Scopes(w.now, "S", "global", 1), []string{"gold-2"})
}

func TestListingsHaveTheirDefaultSizes(t *testing.T) {
	w := newWorld(t, limitsOff)
	for i := range 600 {
		key := fmt.Sprintf("%03d", i)
		w.do(with(set(wire.Standard, "k", "1"), func(r *wire.Request) { r.Name = key }))
		if w.do(set(wire.Standard, key, "1")); i < 599 {
			w.do(request(wire.Standard, wire.OpRemove, key))
		}
	}
	w.equal(len(w.do(request(wire.Standard, wire.OpList, "")).Items), 50)
	w.equal(len(w.do(request(wire.Standard, wire.OpListStores, "")).Items), 32)

	// A page checks 512 keys, and may come back empty with more to follow.
	first := w.do(query(wire.Standard, wire.OpList, "", wire.Query{ExcludeDeleted: true}))
	w.equal(len(first.Items), 0)
	second := w.do(query(wire.Standard, wire.OpList, "", wire.Query{ExcludeDeleted: true, Cursor: first.Cursor}))
	w.equal([]string{keysOf(second.Items), second.Cursor}, []string{"599", ""})
}

func TestABadCursorIsRefused(t *testing.T) {
	w := newWorld(t)
	for _, cursor := range []string{"?", "AAAA", "AAAAAAAAAAAA"} {
		q := wire.Query{Count: 1, Cursor: cursor}
		for _, op := range []wire.Op{wire.OpList, wire.OpListStores, wire.OpListVersions} {
			w.expect(wire.InvalidExclusiveStartKey, query(wire.Standard, op, "k", q))
		}
		w.expect(wire.InvalidExclusiveStartKey, query(wire.Ordered, wire.OpList, "", q))
		w.expect(wire.InvalidRequest, query(wire.HashMap, wire.OpList, "", q))
		if _, _, err := w.Entries(w.now, globalScope, "", cursor, 1); err == nil {
			t.Errorf("Entries took the cursor %q", cursor)
		}
	}
}

func TestStorageCountsCompressedLatestVersionsAndRefusesNothing(t *testing.T) {
	w := newWorld(t)
	w.SetUsers(w.now, 1, 3)
	w.SetUsers(w.now, 0, 0)
	w.equal(w.use(quota.Storage).Limit, 503*wire.MB)

	w = newWorld(t, func(l *wire.Limits) { l.DataStore.Storage.BaseKB = 1 })
	noise, random := make([]byte, 50_000), rand.NewChaCha8([32]byte{})
	_, _ = random.Read(noise)
	w.do(set(wire.Standard, "k", fmt.Sprintf(`"%x"`, noise)))
	if used := w.use(quota.Storage).Used; used < 50_000 || used > 100_002 {
		t.Errorf("50,000 random bytes in hex take %d", used)
	}
	w.wait(time.Hour)
	w.do(set(wire.Standard, "k", text(100_000)))
	if use := w.use(quota.Storage); use.Used == 0 || use.Used > 200 || use.Peak.Share() < 1 {
		t.Errorf("a repeated letter in place of the noise leaves %+v", use)
	}
	w.do(request(wire.Standard, wire.OpRemove, "k"))
	w.equal(w.use(quota.Storage).Used, 0)
}

func TestOrderedTiesAreFixedButNotAlphabetical(t *testing.T) {
	w := newWorld(t)
	for _, key := range []string{"a", "b", "c", "d", "e"} {
		w.do(set(wire.Ordered, key, "7"))
	}
	w.equal(keysOf(w.do(query(wire.Ordered, wire.OpList, "", wire.Query{Count: 5})).Items), "e c b a d")
	w.equal(keysOf(w.do(query(wire.Ordered, wire.OpList, "", wire.Query{Count: 5, Descending: true})).Items), "d a b c e")
}

func TestTheEngineKeepsNoSliceOfARequest(t *testing.T) {
	w := newWorld(t)
	req := with(set(wire.Standard, "k", "1"), func(r *wire.Request) { r.UserIDs, r.Metadata = []int64{7}, "[]" })
	w.do(req)
	req.UserIDs[0] = 8
	got := w.do(get(wire.Standard, "k"))
	w.equal([]any{got.UserIDs, got.Metadata}, []any{[]int64{7}, ""})
}
