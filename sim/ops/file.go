package ops

import (
	"cmp"
	"context"
	"time"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/disk"
	"github.com/sandstore/sandstore/stores/wire"
)

// commitEvery is how much of a long job's work a kill may undo.
const commitEvery = 200 * time.Millisecond

// File is a data file as a [Target]. No game server shares it, so nothing
// spends quota. Its writes are durable once Close has returned, and an
// erasure at once.
type File struct {
	file      *disk.File // nil if it is only read
	universe  *stores.Universe
	now       wire.Time
	unset     bool // nothing has chosen the clock
	committed time.Time
}

// FileConfig says how to open a data file.
type FileConfig struct {
	Limits wire.Limits
	// Start is the clock of a new file. If StartGiven is set, it also moves an
	// existing file's clock forward.
	Start      wire.Time
	StartGiven bool
	// ReadOnly leaves the file as it is, whatever the operations do.
	ReadOnly bool
}

// OpenFile opens a data file, and creates it unless it is only to be read.
func OpenFile(path string, config FileConfig) (*File, error) {
	f := &File{committed: time.Now()}
	var contents disk.Contents
	var err error
	if config.ReadOnly {
		contents, err = disk.Read(path, config.Limits)
	} else if f.file, err = disk.Open(path, config.Limits); err == nil {
		contents.Universe = f.file.Universe()
		contents.Clock, contents.HasClock = f.file.Clock()
		contents.Clock = contents.Clock.Add(time.Millisecond) // so that a time tells these writes from the last
	}
	if err != nil {
		return nil, err
	}
	f.universe, f.now, f.unset = contents.Universe, contents.Clock, !contents.HasClock && !config.StartGiven
	if !contents.HasClock || config.StartGiven && config.Start > f.now {
		f.now = config.Start
	}
	return f, nil
}

// adopt gives the file the clock of data that is coming in, where that cannot
// make anything expire.
func (f *File) adopt(clock wire.Time) {
	if f.unset || f.universe.Held() == 0 && clock > f.now {
		f.now = clock
	}
}

// Now implements Site.
func (f *File) Now() wire.Time { return f.now }

// Universe implements Site.
func (f *File) Universe() *stores.Universe { return f.universe }

// Apply implements Site.
func (f *File) Apply(req *wire.Request, reply *wire.Reply) {
	req.Access = wire.Free
	f.universe.Apply(f.now, req, reply)
}

// Do implements Target.
func (f *File) Do(ctx context.Context, call Call) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := call.Run(f); err != nil {
		return err
	}
	if f.unset = false; time.Since(f.committed) < commitEvery && !f.universe.WantsScrub() {
		return nil
	}
	return f.commit()
}

func (f *File) commit() error {
	if f.file == nil || !f.file.Dirty() {
		return nil
	}
	err := f.file.Commit(f.now)
	f.committed = time.Now()
	return err
}

// Close saves what has changed, and unlocks the file.
func (f *File) Close() error {
	if f.file == nil {
		return nil
	}
	return cmp.Or(f.commit(), f.file.Close())
}
