package disk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// The causes that a caller may want to tell apart, with errors.Is.
var (
	ErrInUse   = errors.New("it is in use by another process")
	ErrForeign = errors.New("it is not a Sandstore data file")
	ErrDamaged = errors.New("it is damaged")
	ErrNewer   = errors.New("it was written by a newer Sandstore")
	ErrFull    = errors.New("the disk is full")
)

// claimed lists the files that this process has open. They must not be opened a
// second time even to read a header: POSIX drops a process's locks on a file
// when any of its descriptors for that file is closed.
var claimed struct {
	sync.Mutex
	files []os.FileInfo
}

// claim creates the file if need be, and checks that it is empty or ours. It
// does so without SQLite, which may recover or convert what it opens.
func claim(path string, readOnly bool) (os.FileInfo, error) {
	claimed.Lock()
	defer claimed.Unlock()
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return nil, errors.New("it is not a regular file")
		}
		if slices.ContainsFunc(claimed.files, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
			return nil, ErrInUse
		}
	}
	mode := os.O_RDWR | os.O_CREATE
	if readOnly {
		mode = os.O_RDONLY
	}
	file, err := os.OpenFile(path, mode, 0o644)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	header, err := io.ReadAll(io.LimitReader(file, headerSize))
	if err != nil {
		return nil, err
	}
	if err := checkHeader(header); err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil {
		claimed.files = append(claimed.files, info)
	}
	return info, err
}

func unclaim(info os.FileInfo) {
	claimed.Lock()
	defer claimed.Unlock()
	claimed.files = slices.DeleteFunc(claimed.files, func(other os.FileInfo) bool { return other == info })
}

// The header of an SQLite file, as https://sqlite.org/fileformat.html gives it.
const (
	headerSize      = 100
	headerMagic     = "SQLite format 3\x00"
	userVersionAt   = 60
	applicationIDAt = 68
)

func checkHeader(header []byte) error {
	if len(header) == 0 {
		return nil
	}
	if len(header) < headerSize || !bytes.HasPrefix(header, []byte(headerMagic)) {
		return ErrForeign
	}
	field := func(at int) int64 { return int64(binary.BigEndian.Uint32(header[at:])) }
	return checkFormat(field(applicationIDAt), field(userVersionAt))
}

func checkFormat(application, version int64) error {
	switch {
	case application != applicationID:
		return ErrForeign
	case version > format:
		return fmt.Errorf("%w (format %d; this one reads format %d)", ErrNewer, version, format)
	case version < 1:
		return damaged("it has no format number")
	}
	return nil
}

func damaged(detail any) error { return fmt.Errorf("%w (%v)", ErrDamaged, detail) }

// explain turns an error of SQLite or of the system into its cause.
func explain(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return path.Err
	}
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		switch failure.Code() & 0xFF { // the rest is an extended code
		case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED:
			return ErrInUse
		case sqlite3.SQLITE_FULL:
			return ErrFull
		case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR:
			return damaged(err)
		}
	}
	return err
}
