package disk

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

// Contents is what a data file held when it was read.
type Contents struct {
	Universe *stores.Universe
	Clock    wire.Time
	HasClock bool // false if nothing was ever written
}

// Read loads a data file, and neither creates nor changes anything beside it.
func Read(path string, limits wire.Limits) (Contents, error) {
	f := &File{path: path, readOnly: true, universe: stores.New(limits)}
	err := errors.Join(f.open(), f.release())
	if failure, ok := errors.AsType[*sqlite.Error](err); ok && failure.Code() == sqlite3.SQLITE_READONLY_ROLLBACK {
		err = f.loadCopy()
	}
	if err != nil {
		return Contents{}, f.fail("read", err)
	}
	return Contents{f.universe, f.saved, f.hasClock}, nil
}

// loadCopy reads a file whose writer was killed in a commit. Undoing that commit
// is a write, so it is done to a copy.
func (f *File) loadCopy() error {
	dir, err := os.MkdirTemp("", "sandstore-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	source, err := filepath.EvalSymlinks(f.path) // the journal lies beside the file itself
	if err != nil {
		return err
	}
	twin := &File{path: filepath.Join(dir, "copy"), universe: f.universe}
	for _, suffix := range []string{"", "-journal"} {
		if err := copyFile(twin.path+suffix, source+suffix); err != nil {
			return err
		}
	}
	err = errors.Join(twin.open(), twin.release())
	f.saved, f.hasClock = twin.saved, twin.hasClock
	return err
}

func copyFile(to, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
