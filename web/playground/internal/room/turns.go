package room

import (
	"context"
	"runtime"
	"time"
)

// A room works freely until it has used up its credit, which comes back while it
// rests. From then on it queues for turns with the other busy rooms, which leave
// one processor to the rest: to short runs, and to the web server.
const (
	fullCredit  = 100 * time.Millisecond
	restPerWork = 10 // how many times longer credit takes to come back than to use
	turnLength  = 10 * time.Millisecond
	// workAroundRest is the most that counts as work between two reports with a sleep between.
	workAroundRest = 5 * time.Millisecond
)

// turns has an element for each turn under way. Its senders queue in order.
type turns chan struct{}

func newTurns() turns { return make(turns, max(1, runtime.GOMAXPROCS(0)-1)) }

// share is one room's use of the processors.
type share struct {
	turns   turns
	debt    time.Duration
	last    time.Time
	awake   bool      // it cannot have slept since last
	turnEnd time.Time // zero without a turn
}

// mayRest must be called before the room sleeps or closes.
func (s *share) mayRest() {
	s.awake = false
	s.endTurn()
}

func (s *share) endTurn() {
	if !s.turnEnd.IsZero() {
		s.turnEnd = time.Time{}
		<-s.turns
	}
}

// worked notes a little work, and waits for a turn if the room needs one.
func (s *share) worked(ctx context.Context) {
	now := time.Now()
	gap := now.Sub(s.last)
	work := gap
	if !s.awake {
		work = min(gap, workAroundRest)
	}
	s.debt, s.last, s.awake = min(max(0, s.debt+work-gap/restPerWork), 2*fullCredit), now, true
	if s.debt <= fullCredit || now.Before(s.turnEnd) {
		return
	}
	s.endTurn()
	select {
	case s.turns <- struct{}{}:
		s.turnEnd = time.Now().Add(turnLength)
	case <-ctx.Done():
	}
	s.last = time.Now()
}
