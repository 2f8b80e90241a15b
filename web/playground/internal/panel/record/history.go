package record

import (
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

// Points is how many steps a range has.
const Points = 60

// Steps holds the step of each range: 2 minutes, an hour, a day and 30 days.
var Steps = [...]time.Duration{2 * time.Second, time.Minute, 24 * time.Minute, 12 * time.Hour}

// keptSteps is enough for the first point of the shortest range to look back a minute.
const keptSteps = Points + 30

// The quotas that have a level. A data store rate has that of its wire.Budget.
const (
	Storage = int(wire.RemoveVersion) + iota
	MemorySize
	MemoryUnits
	numLevels
)

var levelOf = func() map[string]int {
	levels := map[string]int{quota.Storage: Storage, quota.MemorySize: MemorySize, quota.MemoryUnits: MemoryUnits}
	for b := range wire.RemoveVersion {
		levels[b.String()] = int(b)
	}
	return levels
}()

// Class is a sort of request.
type Class struct {
	Kind   wire.Kind
	Method wire.Method
	Op     wire.Op
	Status wire.Code
}

// Tally counts the requests of a class, and what they spent of the experience's
// rate: requests in a data store, and units in a memory store.
type Tally struct {
	Class
	Calls, Spent int
}

// Level is the use of a quota, beside its limit.
type Level struct{ Used, Limit int }

// Step is what happened in a period.
type Step struct {
	Start   wire.Time
	Tallies []Tally
	Peak    [numLevels]Level
	last    [numLevels]Level
}

// History adds requests up over time. An event goes into one open step, which
// is folded into each range when the clock leaves it.
type History struct {
	open   Step
	ranges [len(Steps)][]Step // those that had events, oldest first
	before [len(Steps)][numLevels]Level
}

func (h *History) observe(e *sim.Event) {
	if e.Kind != sim.Request && (e.Err == nil || !e.Kind.IsCall()) {
		return
	}
	h.reach(e.Time)
	req := e.Request
	tally := Tally{Class: Class{req.Kind, req.Method, req.Op, e.Status}, Calls: 1}
	if e.Kind == sim.Request && req.Access == wire.Metered {
		if req.Kind.IsMemory() {
			tally.Spent = e.Reply.Units
		} else if len(e.Charges) > 0 && (e.Reply.Err == nil || !e.Reply.Err.Status.Throttled()) {
			_, tally.Spent = req.Budget()
		}
	}
	if req.Test && req.Kind.IsMemory() {
		tally.Spent = 0 // the TEST scope has quotas of its own
	}
	h.open.count(tally)
}

func (h *History) sample(now wire.Time, uses []quota.Use) {
	h.reach(now)
	for i := range uses {
		if level, charted := levelOf[uses[i].Name]; charted && !uses[i].Test {
			h.open.last[level] = Level{uses[i].Used, uses[i].Limit}
		}
	}
	h.open.raise(&h.open.last)
}

func (s *Step) count(t Tally) {
	for i := range s.Tallies {
		if known := &s.Tallies[i]; known.Class == t.Class {
			known.Calls, known.Spent = known.Calls+t.Calls, known.Spent+t.Spent
			return
		}
	}
	s.Tallies = append(s.Tallies, t)
}

func (s *Step) raise(levels *[numLevels]Level) {
	for i, l := range levels {
		s.Peak[i] = Level{max(s.Peak[i].Used, l.Used), max(s.Peak[i].Limit, l.Limit)}
	}
}

// reach makes the open step the one that has now in it.
func (h *History) reach(now wire.Time) {
	if now >= h.open.Start.Add(Steps[0]) {
		h.fold()
		h.open.Start, h.open.Peak = now.Truncate(Steps[0]), [numLevels]Level{}
	}
}

// fold moves the open step's counts into the ranges.
func (h *History) fold() {
	if h.open.Start == 0 {
		return
	}
	h.open.raise(&h.open.last)
	for i, steps := range h.ranges {
		if start := h.open.Start.Truncate(Steps[i]); len(steps) == 0 || steps[len(steps)-1].Start != start {
			if len(steps) == keptSteps {
				h.before[i], steps = steps[0].last, steps[1:]
			}
			steps = append(steps, Step{Start: start})
			h.ranges[i] = steps
		}
		step := &steps[len(steps)-1]
		for _, t := range h.open.Tallies {
			step.count(t)
		}
		step.raise(&h.open.Peak)
		step.last = h.open.last
	}
	h.open.Tallies = h.open.Tallies[:0]
}

// Range returns the steps of a range without gaps, up to the one that has now in
// it. The last Points of them are the range, and the others lead up to it. Where
// nothing was measured, a level stays as it was.
func (h *History) Range(index int, now wire.Time) []Step {
	h.fold()
	known, length, levels := h.ranges[index], Steps[index], h.before[index]
	steps := make([]Step, keptSteps)
	for i := range steps {
		start := now.Truncate(length).Add(time.Duration(i+1-keptSteps) * length)
		for len(known) > 0 && known[0].Start < start {
			levels, known = known[0].last, known[1:]
		}
		steps[i] = Step{Start: start, Peak: levels}
		if len(known) > 0 && known[0].Start == start {
			steps[i] = known[0]
		}
	}
	return steps
}

// Covering returns the shortest range that has every request of the longest.
func (h *History) Covering(now wire.Time) int {
	h.fold()
	calls := func(index int) (n int) {
		for _, s := range h.ranges[index] {
			for _, t := range s.Tallies {
				if now.Sub(s.Start) < Points*Steps[index] {
					n += t.Calls
				}
			}
		}
		return n
	}
	index, longest := 0, len(Steps)-1
	for index < longest && calls(index) < calls(longest) {
		index++
	}
	return index
}
