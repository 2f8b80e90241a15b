package scheduler

import (
	"fmt"
	"math"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/stores/wire"
)

const (
	frameSeconds = 1.0 / 60
	// Three frames make a whole number of nanoseconds, so rounding never adds up.
	threeFrames = 50 * time.Millisecond
	// slack is what rounding to nanoseconds may add to a wait of whole frames.
	slack = 2 * time.Nanosecond
	// clockUnit is a power of two, so that the difference of two readings is exact.
	clockUnit = 1.0 / (1 << 30)

	maxFrameErrors = 3
)

// Frames is something that acts in every frame, before the threads that wake in it.
// While it wants frames, the server counts as pending.
type Frames interface {
	Wanted() bool
	Tick(seconds float64)
}

func (s *Scheduler) planFrame() {
	if s.Frames == nil || !s.Frames.Wanted() {
		s.nextFrame = wire.Never
	} else if s.nextFrame == wire.Never {
		s.nextFrame = s.frameAfter(0)
	}
}

func (s *Scheduler) tick() {
	s.nextFrame, s.ticking = wire.Never, true
	s.Frames.Tick(frameSeconds)
	s.ticking = false
}

// repeats reports whether a line has failed in so many frames that it is no longer shown.
func (s *Scheduler) repeats(site Site) bool {
	if !s.ticking {
		return false
	}
	if s.frameErrors == nil {
		s.frameErrors = map[Site]int{}
	}
	if s.frameErrors[site]++; s.frameErrors[site] == maxFrameErrors+1 {
		s.Emit(protocol.Warn, site).Text = fmt.Sprintf("%s:%d: note: this line keeps failing in frame events; further errors are not shown", site.File, site.Line)
	}
	return s.frameErrors[site] > maxFrameErrors
}

// frameAfter returns the first future frame by which the seconds have passed.
func (s *Scheduler) frameAfter(seconds float64) wire.Time {
	due := s.Now.Add(max(wire.Seconds(seconds), 1+slack))
	if due == wire.Never {
		return due
	}
	due = due.Add(-slack)
	into := due.Sub(s.Started) % threeFrames
	frames := (3*into + threeFrames - 1) / threeFrames
	return due.Add(frames*threeFrames/3 - into)
}

// Uptime returns the seconds since the server started, as scripts read them.
//
// Scripts rely on a wait never measuring short, which no rounding of sixtieths can
// promise. So this clock gains the missing nanosecond when that would happen.
func (s *Scheduler) Uptime() float64 {
	up := s.Now.Sub(s.Started)
	units := int64(up/time.Second)<<30 + int64(up%time.Second)<<30/int64(time.Second)
	return float64(float64(units)*clockUnit) + s.clockGain
}

// span is a wait that began at an uptime.
type span struct{ since, seconds float64 }

// elapse returns how long a wait that has ended took.
func (s *Scheduler) elapse(wait span) float64 {
	if short := wait.seconds - (s.Uptime() - wait.since); short > 0 {
		s.clockGain += float64(math.Ceil(short/clockUnit) * clockUnit)
	}
	return s.Uptime() - wait.since
}

// After runs task in the frame in which a task.wait of the seconds would end.
func (s *Scheduler) After(seconds float64, task Task) {
	s.At(s.frameAfter(seconds), &timeout{task, s, span{s.Uptime(), seconds}})
}

type timeout struct {
	Task
	tasks *Scheduler
	span  span
}

func (t *timeout) Run() {
	t.tasks.elapse(t.span)
	t.Task.Run()
}
