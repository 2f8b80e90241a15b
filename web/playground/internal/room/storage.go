package room

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/disk"
	"github.com/sandstore/sandstore/stores/wire"
)

// storage holds a room's universe, and keeps it in a file if it has a path.
type storage struct {
	path     string
	capacity int
	main     bool

	universe *stores.Universe
	file     *disk.File
}

func (s *storage) open(limits wire.Limits) error {
	if s.path == "" {
		s.universe = stores.New(limits)
	} else {
		file, err := disk.Open(s.path, limits)
		if err != nil {
			return err
		}
		s.file, s.universe = file, file.Universe()
	}
	if s.main {
		s.universe.SetCapacity(s.universe.Held() + s.capacity)
	} else {
		s.universe.SetCapacity(s.capacity)
	}
	return nil
}

// clock returns the time that the file has kept, if any.
func (s *storage) clock() (wire.Time, bool) {
	if s.file == nil {
		return 0, false
	}
	return s.file.Clock()
}

func (s *storage) commit(now wire.Time) error {
	switch {
	case s.path == "":
		return nil
	case s.file == nil:
		return fmt.Errorf("%s could not be emptied; try Reset again", s.path)
	}
	return s.file.Commit(now)
}

// empty starts a new universe, in a new file.
func (s *storage) empty(limits wire.Limits) error {
	if s.file != nil {
		_ = s.file.Close() // what it fails to save is about to go
		s.file = nil
	}
	if s.path != "" {
		if _, err := disk.Read(s.path, limits); err != nil {
			return err // another process may have taken it
		}
		if err := os.Truncate(s.path, 0); err != nil {
			return err
		}
	}
	return s.open(limits)
}

// close leaves no file behind for a visitor who has stored nothing.
func (s *storage) close() error {
	if s.file == nil {
		return nil
	}
	if err := s.file.Close(); err != nil || s.main || s.universe.Held() > 0 {
		return err
	}
	return os.Remove(s.path)
}

// folder holds the visitors' data files, and the main room's id. It is empty if
// nothing is kept.
type folder string

func folderBeside(data string) folder {
	if data == "" {
		return ""
	}
	return folder(data + ".rooms")
}

// path names a file by a hash, which neither gives the id away nor lets it choose a path.
func (f folder) path(id string) string {
	if f == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(id))
	return filepath.Join(string(f), fmt.Sprintf("%x.db", sum[:16]))
}

func (f folder) has(id string) bool {
	_, err := os.Stat(f.path(id))
	return err == nil
}

// mainID returns the id that the main room had before, or makes and keeps one.
func (f folder) mainID() (string, error) {
	id, path := rand.Text(), filepath.Join(string(f), "main-id")
	if f == "" {
		return id, nil
	}
	if kept, _ := os.ReadFile(path); len(kept) == len(id) {
		return string(kept), nil
	}
	if err := os.Mkdir(string(f), 0o700); err != nil && !errors.Is(err, os.ErrExist) {
		return "", err
	}
	return id, os.WriteFile(path, []byte(id), 0o600)
}
