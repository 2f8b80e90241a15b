package sim

import (
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/sandbox"
	"github.com/sandstore/sandstore/sim/faults"
	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

// RealLatency in Config.Latency draws each request's latency from what live
// servers see.
const RealLatency time.Duration = -1

// Config describes a world. Begin with [DefaultConfig].
type Config struct {
	Seed    uint64
	Start   wire.Time
	Speed   float64       // virtual seconds in a real one; 0 is as fast as possible
	Latency time.Duration // of every request, or RealLatency
	Limits  wire.Limits

	Faults faults.Preset
	// OnlyFaults, unless it is nil, leaves out every injection that it does not list.
	OnlyFaults []faults.ID

	Studio     bool // the servers are Studio sessions
	APIAccess  bool // Studio may use the stores
	OtherUsers int  // users elsewhere in the experience, who raise its quotas

	// Universe, if set, is used in place of an empty one. It has its own copy of
	// the Limits.
	Universe *stores.Universe
	// Sandbox, if set, supplies a guest for each session. Otherwise scripts run in
	// this process.
	Sandbox *sandbox.Pool
	// Host, if set, runs the scripts, and Sandbox is not used. Sessions that take
	// turns on one host compile each game once.
	Host *Host
	// Isolate gives each server a guest of its own from Sandbox. Memory is then for
	// each, and a guest that fails takes only its own server with it.
	Isolate bool

	// Fuel is what a thread may spend without yielding, in instructions.
	// Memory is the bytes that all the servers may keep alive. Without a Sandbox,
	// what other goroutines add to the heap during the session counts too.
	Fuel, Memory int64
	// StoreMemory, unless it is 0, is the bytes that a session may add to the universe.
	StoreMemory int64
	// InstantSteps is how often one server may run while the clock stands still.
	InstantSteps int

	// OnEvent, if set, receives the stream. The event, and all that it points to
	// but strings, is valid only during the call.
	OnEvent func(*Event)
	// UsageEvery, if set, asks for a Usage event in each period of that length
	// that has requests, after the last of them.
	UsageEvery time.Duration
	// Checkpoint, if set, is the moment to pass on what OnEvent has gathered. It
	// is called before a paced run sleeps, between steps about 20 times a real
	// second, and when a run ends. An error ends the run at once.
	Checkpoint func() error
	// Working, if set, is called every few milliseconds of work, also in the middle
	// of a step. It may block, so that busy sessions take turns.
	Working func()
}

// DefaultConfig returns the settings of "sandstore run".
func DefaultConfig() Config {
	return Config{
		Seed:         1,
		Start:        wire.TimeOf(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)),
		Latency:      RealLatency,
		Limits:       wire.DefaultLimits(),
		APIAccess:    true,
		Fuel:         5_000_000_000,
		Memory:       1024 * wire.MB,
		StoreMemory:  2048 * wire.MB,
		InstantSteps: 10_000_000,
	}
}

// Source is a named script.
type Source = protocol.Source

// Job is what one run does.
type Job struct {
	// Root is the game that every server runs. Package project loads one from
	// files, and [protocol.Tree] makes one from texts.
	Root    *protocol.Node
	Servers int
	Players int           // on each server; user ids count from 1 across the servers
	For     time.Duration // the most virtual time before the servers shut down
}
