package sim

import (
	"context"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/stores/wire"
)

// run is the state of one call of World.Run.
type run struct {
	*World
	origin wire.Time // when the run began
	ctx    context.Context
	host   host
	agenda agenda
	pacer  pacer
	tally  tally

	servers  []*server
	stepping *server
	open     int // servers that have not closed
	pending  int // servers with work to come
	flights  int // under way
	users    int // on this run's servers
	sampled  int // the count of requests at the last Usage event

	instantSteps int
	interrupted  bool
	aborted      bool
	err          error // from Config.Checkpoint

	// Used again and again, so that a request allocates nothing.
	input  protocol.Input
	output protocol.Output
	event  Event
	spare  []*flight
}

// Run carries out a job, from the world's present time. Cancelling ctx shuts the
// servers down, as fast as they can.
//
// What goes wrong with scripts, or with the limits on them, is reported in Error
// events and counted in the Summary. The error is for a sandbox that cannot
// start, or is the one that Config.Checkpoint returned.
func (w *World) Run(ctx context.Context, job Job) (*Summary, error) {
	h, err := newHost(w.config.Sandbox)
	if err != nil {
		return nil, err
	}
	defer h.close()
	return w.runOn(ctx, h, job)
}

func (w *World) runOn(ctx context.Context, h host, job Job) (*Summary, error) {
	began := time.Now()
	r := &run{
		World: w, origin: w.now, ctx: ctx, host: h, instantSteps: w.config.InstantSteps, tally: newTally(),
		pacer: pacer{speed: w.config.Speed, origin: w.now, began: began, lastCheckpoint: began},
	}
	r.output.Spill = r.receive

	ending := r.play(job)
	stopped := w.now
	r.closeServers()
	if r.aborted {
		ending = Failed
	}
	r.sampleUsage(wire.Never)
	summary := r.summary(ending, stopped)
	w.setUsers(0)
	if w.now == r.origin {
		w.now = w.now.Add(time.Millisecond) // or the next run would draw the same GUIDs
	}
	r.checkpoint()
	return summary, r.err
}

// play runs the job up to the moment at which its servers should shut down.
func (r *run) play(job Job) Ending {
	if !r.load(job.Root) {
		return Failed
	}
	for i := 0; i < job.Servers && r.playing(); i++ {
		r.startServer()
	}
	for _, s := range r.servers {
		for i := 1; i <= job.Players && !s.closed && r.playing(); i++ {
			r.join(s, int64((s.id-1)*job.Players+i))
		}
	}
	// The clock stops short of Never, with room for the shutdown.
	deadline := max(r.now, min(r.now.Add(job.For), wire.Never.Add(-2*protocol.CloseTimeout)))
	for r.playing() {
		if r.pending == 0 && r.flights == 0 {
			if r.open == 0 {
				return Failed
			}
			return Idle
		}
		if e := r.agenda.first(); e != nil && e.at <= deadline {
			r.carryOut(e)
		} else if r.advance(deadline) {
			return TimeUp
		}
	}
	return Interrupted
}

func (r *run) playing() bool {
	if r.pacer.work >= lookWork {
		r.look()
	}
	return !r.interrupted && !r.aborted
}

// closeServers shuts every server down, and lets the last requests land.
func (r *run) closeServers() {
	for _, s := range r.servers {
		if !s.closed {
			r.shutDown(s)
		}
	}
	for e := r.agenda.first(); e != nil && !r.aborted; e = r.agenda.first() {
		r.carryOut(e)
		r.playing()
	}
}

// carryOut moves the clock to the agenda's first entry, and does it.
func (r *run) carryOut(e *entry) {
	if e.flight != nil && e.flight.applied && e.server.closed {
		e.at = r.now // nobody waits for this reply
	}
	if e.at != r.now && !r.advance(e.at) {
		return
	}
	r.agenda.take(e)
	if e.flight != nil {
		r.fly(e.flight)
	} else {
		r.step(e.server)
	}
}

// abort ends the run without running any more of its scripts.
func (r *run) abort() {
	r.aborted = true
	for _, s := range r.servers {
		if !s.closed {
			r.forget(s)
		}
	}
}
