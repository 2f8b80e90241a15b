package scenario

import (
	"context"
	"io"
	"slices"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/faults"
	"github.com/sandstore/sandstore/sim/report"
)

// Shrinking replays a test at most maxReplays times, and fewer if the replays
// would come to more than maxReplayedEvents, or if each takes seconds to reach a limit.
const (
	maxReplays        = 500
	maxReplayedEvents = 5_000_000
	maxRunawayReplays = 4
)

// explain finds the faults that a failed trial needs, and records a run with only those.
func explain(ctx context.Context, host *sim.Host, failed *trial) (*Failure, error) {
	replay := func(only []faults.ID, record *recording) (*trial, error) {
		t := &trial{Case: failed.Case, record: record}
		t.World.OnlyFaults = only
		return t, t.run(ctx, host)
	}
	only := failed.World.OnlyFaults
	replays := min(maxReplays, maxReplayedEvents/(failed.events+1))
	if failed.KeepFaults {
		replays = 0
	} else if cause := failed.failure.Cause; cause == protocol.Timeout || cause == protocol.Limit {
		replays = min(replays, maxRunawayReplays)
	}
	_, minimal := faults.Shrink(failed.faultIDs(), replays, func(subset []faults.ID) ([]faults.ID, bool) {
		t, err := replay(subset, nil)
		if err != nil || !t.failsLike(failed) || len(t.injected) > len(subset) {
			return nil, false
		}
		only = t.faultIDs()
		return only, true
	})
	t, err := replay(only, newRecording(failed.World.Start))
	if err != nil {
		return nil, err
	}
	if t.failure == nil { // only the memory limit, which is not exact, can differ between two runs
		t.failure = failed.failure
	}
	f := &Failure{
		Seed: t.World.Seed, Server: t.failure.Server, Elapsed: t.elapsed(t.failure.Time), Detail: t.describe(),
		Injected: len(failed.injected), Faults: t.record.faults, Minimal: minimal, Events: t.record.events,
	}
	f.File, f.Line, f.Message = report.Blame(t.failure)
	f.Timeline, f.Earlier = t.record.timeline()
	return f, nil
}

func (t *trial) faultIDs() []faults.ID {
	ids := make([]faults.ID, len(t.injected))
	for i, hit := range t.injected {
		ids[i] = hit.ID
	}
	return ids
}

// failsLike reports whether t fails at the same place as another trial. A test
// may count on a fault that it asked for, so without one of those the message
// has to be the same too.
func (t *trial) failsLike(other *trial) bool {
	if t.failure == nil || t.failure.File != other.failure.File || t.failure.Line != other.failure.Line {
		return false
	}
	certain := func(t *trial) (n int) {
		for _, hit := range t.injected {
			if !hit.Chance {
				n++
			}
		}
		return n
	}
	return certain(t) >= certain(other) || t.failure.Text == other.failure.Text
}

func (t *trial) describe() string {
	all := &protocol.Node{Children: slices.Clone(t.roots)}
	return report.NewText(io.Discard, io.Discard, sim.Job{Root: all}).Describe(t.failure)
}
