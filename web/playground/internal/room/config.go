package room

import (
	"fmt"
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
)

// Config describes a House.
type Config struct {
	Limits Limits
	// Plan says how a script asks to be run. It also names the settings that the
	// script asks for in vain.
	Plan func(script sim.Source) (job sim.Job, ignored []string, err error)
}

// Limits bound what visitors can take of the machine.
type Limits struct {
	Rooms    int
	Watchers int           // of one room
	Idle     time.Duration // for which a room lasts without a watcher

	Files        int
	SourceBytes  int // of all files together
	Servers      int
	Players      int   // on each server
	Fuel         int64 // see sim.Config
	InstantSteps int   // see sim.Config
	GuestBytes   int64 // the sandbox's whole memory
	ScriptBytes  int64 // of that, what one server's scripts may hold
	StoredBytes  int   // in a room's data stores; memory stores have their quota

	OutputLines int // the latest are kept
	LineBytes   int
}

// DefaultLimits returns the limits that docs/playground.md states.
func DefaultLimits() Limits {
	return Limits{
		Rooms: 32, Watchers: 16, Idle: time.Hour,
		Files: 20, SourceBytes: 256 * wire.KB, Servers: 8, Players: 100,
		Fuel: 100_000_000, InstantSteps: 100_000,
		GuestBytes: 256 * wire.MB, ScriptBytes: 64 * wire.MB, StoredBytes: 32 * wire.MB,
		OutputLines: 1000, LineBytes: 8 * wire.KB,
	}
}

// SourceTooLarge is the error for files of more than SourceBytes.
func (l *Limits) SourceTooLarge() error {
	return fmt.Errorf("the files are larger than the playground's limit of %d KB", l.SourceBytes/wire.KB)
}

func (l *Limits) checkJob(job sim.Job) error {
	if job.Servers > l.Servers || job.Players > l.Players {
		return fmt.Errorf("the playground runs at most %d servers of %d players each; \"sandstore run\" takes more", l.Servers, l.Players)
	}
	return nil
}
