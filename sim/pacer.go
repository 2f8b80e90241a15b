package sim

import (
	"errors"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/stores/wire"
)

const (
	checkpointEvery = 50 * time.Millisecond

	// Reading the wall clock and the context is too dear for every step, so it is
	// done after lookWork units of fuel, with each step counted as stepWork.
	stepWork = 200
	lookWork = 100_000
)

// pacer is all that a session knows of wall time. It decides when things are
// done, and never what is done or in which order.
type pacer struct {
	speed          float64
	paused         bool
	commanded      bool      // a command ended the last wait
	skipTo         wire.Time // the clock races up to here
	origin         wire.Time // the virtual time at began
	began          time.Time // zero until the clock is next paced
	lastCheckpoint time.Time
	cancelled      time.Time // when a step was first found running after the context had ended
	work           int64     // since the last look at the outside world
}

// until returns how long it is, in wall time, before t is due.
func (p *pacer) until(t wire.Time) time.Duration {
	return wire.Seconds(t.Sub(p.origin).Seconds()/p.speed - time.Since(p.began).Seconds())
}

// SetSpeed paces the clock at that many virtual seconds in a real one, or with 0
// lets it run as fast as it can. It ends a pause and a skip.
func (s *Session) SetSpeed(speed float64) {
	s.pacer.speed, s.pacer.skipTo = speed, s.now
	s.SetPaused(false)
}

// SetPaused stops the clock, or lets it go on. What is due at the present instant still happens.
func (s *Session) SetPaused(paused bool) { s.pacer.paused, s.pacer.began = paused, time.Time{} }

// Skip makes the next d of virtual time pass as fast as it can, also in a pause.
func (s *Session) Skip(d time.Duration) {
	s.pacer.skipTo, s.pacer.began = min(max(s.now, s.pacer.skipTo).Add(d), endOfTime), time.Time{}
}

// Pace returns the speed, whether the clock is paused, and how much is left to skip.
func (s *Session) Pace() (speed float64, paused bool, skipping time.Duration) {
	return s.pacer.speed, s.pacer.paused, max(0, s.pacer.skipTo.Sub(s.now))
}

// advance moves the clock to t, or waits for ever if t is Never. It reports false
// if something came first that may have changed the agenda.
func (s *Session) advance(t wire.Time) bool {
	p := &s.pacer
	if t > p.skipTo && (p.speed > 0 || p.paused || t == wire.Never) {
		s.moveTo(p.skipTo)
		if p.began.IsZero() {
			p.origin, p.began = s.now, time.Now()
			return false // a skip has just ended, which the caller may be waiting for
		}
		if t > s.now && !s.wait(t) {
			return false
		}
	}
	s.moveTo(t)
	return true
}

func (s *Session) moveTo(t wire.Time) {
	if t > s.now {
		s.sampleUsage(t)
		s.now = t
	}
}

// wait sleeps until t is due, and reports whether nothing came first.
func (s *Session) wait(t wire.Time) bool {
	p := &s.pacer
	flowing := p.speed > 0 && !p.paused
	if flowing && t != wire.Never && p.until(t) <= 0 {
		return true
	}
	s.sampleUsage(t)
	var due, flush <-chan time.Time
	if rest := checkpointEvery - time.Since(p.lastCheckpoint); p.commanded && rest > 0 {
		flush = time.After(rest) // a stream of commands does not bring a checkpoint each
	} else if s.checkpoint(); s.aborted {
		return false
	}
	if flowing && t != wire.Never {
		due = time.After(p.until(t))
	}
	p.commanded = false
	command := s.look
	select {
	case <-due:
		return true
	case <-s.ctx.Done():
	case <-flush:
		return false
	case command = <-s.inbox:
		p.commanded = true
	}
	if flowing {
		s.moveTo(min(t, endOfTime, p.origin.Add(wire.Seconds(time.Since(p.began).Seconds()*p.speed))))
	}
	command()
	return false
}

// stoppingSteps replaces Config.InstantSteps once the user has asked to stop.
const stoppingSteps = 100_000

// look attends to the outside world: cancellation, checkpoints that are due, and commands.
func (s *Session) look() {
	s.pacer.work = 0
	s.working()
	if !s.interrupted && s.ctx.Err() != nil {
		s.interrupted = true
		s.SetSpeed(0)
		s.instantSteps = min(s.instantSteps, stoppingSteps)
		for _, server := range s.servers {
			server.instantSteps = 0
		}
	}
	if time.Since(s.pacer.lastCheckpoint) >= checkpointEvery {
		s.checkpoint()
	}
	select {
	case command := <-s.inbox:
		command()
	default:
	}
}

func (s *Session) working() {
	if s.config.Working != nil {
		s.config.Working()
	}
}

// Checkpoint calls Config.Checkpoint now, as to make a write durable, and returns its error.
func (s *Session) Checkpoint() error {
	s.checkpoint()
	return s.err
}

func (s *Session) checkpoint() {
	if s.config.Checkpoint != nil && s.err == nil {
		if s.err = s.config.Checkpoint(); s.err != nil {
			s.abort()
		}
	}
	s.pacer.lastCheckpoint = time.Now()
}

// stopGrace is the real time for which long steps may go on after the context has ended.
const stopGrace = 500 * time.Millisecond

var errAbandoned = errors.New("the step was abandoned")

// spill takes the events of a step that is still running. It is the one moment
// at which such a step can be given up, with all the servers of its host.
func (s *Session) spill(events []protocol.Event) {
	if s.aborted { // the VM has made an error of the last panic, and gone on with another thread
		panic(errAbandoned)
	}
	s.receive(events)
	s.working()
	switch p := &s.pacer; {
	case s.ctx.Err() == nil:
	case p.cancelled.IsZero():
		p.cancelled = time.Now()
	case time.Since(p.cancelled) > stopGrace:
		s.interrupted, s.aborted, s.ending = true, true, Interrupted
		panic(errAbandoned)
	}
}
