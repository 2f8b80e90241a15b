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
	// A session reports its work more often than this, so a longer gap was mostly rest.
	longestWork = 5 * time.Millisecond
)

// turns has an element for each turn under way. Its senders queue in order.
type turns chan struct{}

func newTurns() turns { return make(turns, max(1, runtime.GOMAXPROCS(0)-1)) }

// share is one room's use of the processors.
type share struct {
	turns   turns
	debt    time.Duration
	last    time.Time
	turnEnd time.Time
}

// worked notes a little work, and waits for a turn if the room needs one.
func (s *share) worked(ctx context.Context) {
	now := time.Now()
	gap := now.Sub(s.last)
	work := min(gap, longestWork)
	s.debt, s.last = min(max(0, s.debt+work-gap/restPerWork), 2*fullCredit), now
	if s.debt <= fullCredit || now.Before(s.turnEnd) {
		return
	}
	select {
	case s.turns <- struct{}{}:
		time.AfterFunc(turnLength, func() { <-s.turns }) // also if the room has gone to sleep
	case <-ctx.Done():
	}
	s.last = time.Now()
	s.turnEnd = s.last.Add(turnLength)
}
