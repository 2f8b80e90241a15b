package sim

import (
	"context"
	"time"

	"github.com/sandstore/sandstore/stores/wire"
)

const (
	checkpointEvery = 50 * time.Millisecond

	// Reading the wall clock and the context is too dear for every step, so it is
	// done after lookWork units of fuel, with each step counted as stepWork.
	stepWork = 200
	lookWork = 100_000
)

// pacer is all that a run knows of wall time. It decides when things are done,
// and never what is done or in which order.
type pacer struct {
	speed          float64
	origin         wire.Time // the virtual time at began
	began          time.Time
	lastCheckpoint time.Time
	work           int64 // since the last look at the outside world
}

// until returns how long it is, in wall time, before t is due.
func (p *pacer) until(t wire.Time) time.Duration {
	return wire.Seconds(t.Sub(p.origin).Seconds()/p.speed) - time.Since(p.began)
}

// sleep waits until t is due, or ctx is done. It returns the virtual time reached.
func (p *pacer) sleep(ctx context.Context, t wire.Time) wire.Time {
	timer := time.NewTimer(p.until(t))
	defer timer.Stop()
	select {
	case <-timer.C:
		return t
	case <-ctx.Done():
		return min(t, p.origin.Add(wire.Seconds(time.Since(p.began).Seconds()*p.speed)))
	}
}

// advance moves the clock to t. It reports false if the run was stopped first.
func (r *run) advance(t wire.Time) bool {
	r.sampleUsage(t)
	if r.pacer.speed > 0 && r.pacer.until(t) > 0 {
		if r.checkpoint(); r.aborted {
			return false
		}
		r.now = max(r.now, r.pacer.sleep(r.ctx, t))
		r.look()
		return r.now == t && !r.aborted
	}
	r.now = t
	return true
}

// stoppingSteps replaces Config.InstantSteps once the user has asked to stop.
const stoppingSteps = 100_000

// look attends to the outside world: cancellation, and checkpoints that are due.
func (r *run) look() {
	r.pacer.work = 0
	if !r.interrupted && r.ctx.Err() != nil {
		r.interrupted, r.pacer.speed = true, 0
		r.instantSteps = min(r.instantSteps, stoppingSteps)
		for _, s := range r.servers {
			s.instantSteps = 0
		}
	}
	if time.Since(r.pacer.lastCheckpoint) >= checkpointEvery {
		r.checkpoint()
	}
}

func (r *run) checkpoint() {
	if r.config.Checkpoint != nil && r.err == nil {
		if r.err = r.config.Checkpoint(); r.err != nil {
			r.abort()
		}
	}
	r.pacer.lastCheckpoint = time.Now()
}
