package disk

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

func TestReadCreatesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "data")
	if _, err := Read(path, wire.DefaultLimits()); err == nil {
		t.Error("a missing file was read")
	}
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the file was made: %v", err)
	}
}

func TestReadLeavesAnInterruptedCommitAlone(t *testing.T) {
	live, killed := filepath.Join(t.TempDir(), "data"), filepath.Join(t.TempDir(), "data")
	f := open(t, live)
	for i := range 50 {
		put(f, strconv.Itoa(i), padding(10_000))
	}
	must(t, f.Commit(1))
	// A cache this small makes SQLite write to the file before the commit.
	_, err := f.conn.ExecContext(context.Background(), "PRAGMA cache_size = 1; BEGIN; UPDATE records SET value = 'torn'")
	must(t, err)
	must(t, copyFile(killed, live))
	must(t, copyFile(killed+"-journal", live+"-journal"))
	must(t, f.release())

	before := folder(t, killed)
	contents, err := Read(killed, wire.DefaultLimits())
	must(t, err)
	for s := range contents.Universe.Structures(contents.Clock, stores.Place{}, "") {
		if entries, _, _ := contents.Universe.Entries(contents.Clock, s.Place, "", "", 100); len(entries) == 50 && entries[0].Value == padding(10_000) {
			before["found"] = ""
		}
	}
	after := folder(t, killed)
	if after["found"] = ""; !maps.Equal(before, after) {
		t.Error("the last commit was not read, or the files have changed")
	}
}

func TestScrubLeavesNoTraceWhileTheFileIsOpen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "data")
	f := open(t, path)
	traces := func() (n int) {
		for _, bytes := range folder(t, path) {
			n += strings.Count(bytes, "secret")
		}
		return n
	}
	put(f, "k", `"`+strings.Repeat("secret", 5000)+`"`)
	must(t, f.Commit(1))
	put(f, "k", "1")
	must(t, f.Commit(2))
	if traces() == 0 {
		t.Fatal("the old value is gone without a scrub, so this test shows nothing")
	}
	f.Universe().Scrub()
	must(t, f.Commit(3))
	if n := traces(); n > 0 {
		t.Errorf("%d traces are left", n)
	}
	must(t, f.Close())
}
