package scenario

import (
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/faults"
	"github.com/sandstore/sandstore/sim/findings"
)

// Options say how the tests of a file are run.
type Options struct {
	// World is the configuration of each test's universe, whose Seed is the first
	// to try. Its Speed, Universe, Host and OnEvent are not used, and its Checkpoint
	// may be called from several goroutines.
	World sim.Config
	Seeds int // how many to try; at least one is
	// For is the most virtual time that a test may take. With 0 there is no fixed
	// limit, but a test that seems to wait for ever fails.
	For time.Duration
	// KeepFaults has a failure described as it happened, without the search for fewer faults.
	KeepFaults bool
	Strict     bool     // a finding fails the test
	Silence    []string // findings to leave out, as in findings.Config
}

// Case is one test of a file.
type Case struct {
	File *File
	Test string
	Options
}

// Result is what became of a test.
type Result struct {
	Case
	Passed   int                 // how many seeds passed, before the failing one if there is one
	Failure  *Failure            // under the lowest seed that fails; nil if none does
	Findings []*findings.Finding // of those seeds, once for each place
	Output   []string            // what was printed, if only one seed was asked for and it passed
	Took     time.Duration       // in real time, summed over the cores
}

// Failure is a test that failed under one seed.
type Failure struct {
	Seed    uint64
	Server  int // whose uncaught error it is; 0 for the scenario's own
	File    string
	Line    int
	Message string
	Detail  string        // the message with its place, its source line and its traceback
	Elapsed time.Duration // virtual time since the test began

	// Injected counts the faults of the seed's run, and Faults are those that the
	// failure needs. All else here describes the run with only those.
	Injected int
	Faults   []Injected
	Minimal  bool // none of Faults can be left out; otherwise the search for fewer gave up

	// Timeline tells of the keys involved, and of the servers and players. Events
	// is the whole stream. Of a long run, both hold the end.
	Timeline []Step
	Earlier  int // steps that the timeline leaves out
	Events   []sim.Event
}

// Injected is a fault that hit a call.
type Injected struct {
	faults.Injection
	Step
}

// Step is one row of a timeline.
type Step struct {
	Elapsed time.Duration
	Server  int    // 0 for the scenario itself
	What    string // a method, or what happened to a server, a player or a message
	Key     string // as "store/key"; empty unless What is a method
	File    string
	Line    int
	Outcome string
	Change  string // what a write did to the value
	Repeats int    // how many more times the same followed
}
