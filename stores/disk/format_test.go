package disk

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

// copyFixture returns a copy of a file of format 1. That file is never written
// again: it stands for the files that users already have.
func copyFixture(t *testing.T) string {
	content, err := os.ReadFile("testdata/format1.sandstore")
	must(t, err)
	path := filepath.Join(t.TempDir(), "u.db")
	must(t, os.WriteFile(path, content, 0o644))
	return path
}

func TestFormatOneOpens(t *testing.T) {
	f := open(t, copyFixture(t))
	u := f.Universe()
	now, _ := f.Clock()
	var got strings.Builder
	line := func(values ...any) { fmt.Fprintln(&got, values...) }
	first := func(in stores.Place) wire.Entry {
		entries, _, err := u.Entries(now, in, "", "", 1)
		must(t, err)
		return entries[0]
	}

	line(now)
	for _, v := range u.History(now, stores.Place{Name: "Players"}, "global/User_1") {
		line(v.Version, v.Deleted, v.UserIDs, v.Metadata+v.Value+".")
	}
	for s := range u.Structures(now, stores.Place{}, "Old") {
		line(s.Place, s.Deleted, s.Expires)
	}
	line(first(stores.Place{Kind: wire.Ordered, Name: "Wins", Scope: "global"}).Value)
	line(first(stores.Place{Kind: wire.HashMap, Name: "Cache", Test: true}).Expires)
	line(first(stores.Place{Kind: wire.SortedMap, Name: "Bids"}).SortKey.Number)
	var reply wire.Reply
	u.Apply(now, &wire.Request{Op: wire.OpSnapshot}, &reply)
	line(reply.Found, reply.Version.Updated)
	for _, use := range u.Usage(now) {
		if !use.Test && (use.Name == quota.Storage || use.Name == quota.MemorySize) {
			line(use.Name, use.Limit/wire.KB)
		}
	}
	for _, at := range []wire.Time{now, now.Add(30 * time.Second)} {
		u.Apply(at, &wire.Request{Kind: wire.Queue, Op: wire.OpRead, Name: "Lobby", Query: &wire.Query{Count: 1}}, &reply)
		line(reply.Items[0].Value)
	}

	const want = `2026-01-01T01:00:00Z
08DE48C8B4F80000.0000000001.08DE48C8B4F80000.01 false [1 2] {"schema":1}{"coins":1}.
08DE48C8B4F80000.0000000002.08DE48D116BC6800.01 false [] {"coins":2}.
08DE48C8B4F80000.0000000003.08DE48D116BC6800.01 true [] .
data store "Old" true 2026-01-31T01:00:00Z
9007199254740993
2026-01-02T01:00:00Z
-0.1
false 2026-01-01T01:00:00Z
Storage 532480
MemorySize 76
"second"
"first"
`
	if got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", got.String(), want)
	}
}
