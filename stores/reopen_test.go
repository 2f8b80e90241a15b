package stores_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/disk"
	"github.com/sandstore/sandstore/stores/wire"
)

// A universe that is committed, closed and reopened at random gives the same
// replies as one that stays in memory.
func TestReopeningChangesNoReply(t *testing.T) {
	path := filepath.Join(t.TempDir(), "universe.db")
	limits := unreachable()
	limits.MemoryStore.Memory = wire.Space{BaseKB: 0.1, PerUserKB: 0.1}
	rapid.Check(t, func(t *rapid.T) {
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		must(os.RemoveAll(path))
		file, err := disk.Open(path, limits)
		must(err)
		defer func() { must(file.Close()) }()
		steady, s, users := stores.New(limits), &script{T: t, now: start}, 0
		kinds := pick(t, "kinds", []wire.Kind{wire.Standard}, []wire.Kind{wire.Queue},
			[]wire.Kind{wire.Standard, wire.Ordered, wire.HashMap, wire.SortedMap, wire.Queue})
		reopen := func() {
			must(file.Commit(s.now))
			must(file.Close())
			reopened, err := disk.Open(path, limits)
			must(err)
			file = reopened
			clock, _ := file.Clock()
			s.same(wire.Request{}, clock, s.now)
			file.Universe().SetUsers(s.now, users, 0)
			s.same(wire.Request{}, dump(file.Universe(), s.now), dump(steady, s.now))
		}
		for range s.steps() / 2 {
			s.jump()
			switch rapid.IntRange(0, 39).Draw(t, "event") {
			case 20:
				reopen()
			case 21, 22, 23:
				must(file.Commit(s.now))
			case 24, 25, 26:
				users = rapid.IntRange(0, 9).Draw(t, "users")
				steady.SetUsers(s.now, users, users)
				file.Universe().SetUsers(s.now, users, users)
			}
			req := s.next(kinds...)
			var got wire.Reply
			file.Universe().Apply(s.now, &req, &got)
			s.same(req, got, s.apply(steady, req))
		}
		reopen()
	})
}

// dump returns all that inspection shows of a universe, but for its rates.
func dump(u *stores.Universe, now wire.Time) (all []any) {
	for kind := range wire.Kind(wire.NumKinds) {
		for _, test := range []bool{false, true} {
			for _, structure := range slices.Collect(u.Structures(now, stores.Place{Kind: kind, Test: test}, "")) {
				entries, next, err := u.Entries(now, structure.Place, "", "", 1000)
				all = append(all, structure, entries, next, err)
				for _, entry := range entries {
					all = append(all, u.History(now, structure.Place, entry.Key))
				}
			}
		}
	}
	for _, use := range u.Usage(now) {
		if use.Unit == "bytes" && !use.Test {
			all = append(all, use.Level)
		}
	}
	return all
}
