package findings

import (
	"fmt"
	"slices"
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
)

var unremovedQueueItem = Rule{
	ID: "unremoved-queue-item", mechanics: true,
	When: "Items that were read from a queue show again, or the scripts finish, before `RemoveAsync` is called for them. " +
		"It does not count if the server closed or a call failed meanwhile",
	Why: "A read only hides its items. When the invisibility timeout ends, any server reads and handles them again, " +
		"and a late RemoveAsync does nothing.",
	Fix: "Call RemoveAsync with the id of the read once the work is done, and make the timeout longer than the work.",
}

const (
	// removalGrace is how long a RemoveAsync that was sent in time may take to show on the stream.
	removalGrace = time.Minute
	maxReads     = 1024
)

// queueReads holds the reads whose items have not been removed.
type queueReads struct {
	open []queueRead
	due  wire.Time // no read needs judging before this
}

type queueRead struct {
	moment
	queue   *key
	id      string
	items   int
	visible wire.Time
}

func (c *Checker) checkQueue(x *call) {
	reads := &c.reads
	switch op := x.Request.Op; {
	case op == wire.OpRead && x.answered() && x.Reply.Found && len(reads.open) < maxReads && x.site.wants(&unremovedQueueItem):
		visible := x.Time.Add(x.Request.Query.Invisibility)
		reads.open = append(reads.open, queueRead{x.moment(), x.key, x.Reply.Key, len(x.Reply.Items), visible})
		reads.due = min(reads.due, visible.Add(removalGrace))
	case op == wire.OpRemove:
		i := slices.IndexFunc(reads.open, func(r queueRead) bool { return r.id == x.Request.Key && r.queue.hash == x.key.hash })
		if i < 0 {
			return
		}
		if r := &reads.open[i]; x.Kind == sim.Request && x.began >= r.visible {
			c.reportRead(r, c.step(x.moment(), "called RemoveAsync too late"))
		}
		reads.open = slices.Delete(reads.open, i, i+1)
	}
}

// judgeReads closes the reads whose items showed again by that time.
func (c *Checker) judgeReads(by wire.Time) {
	c.reads.due = wire.Never
	c.reads.open = slices.DeleteFunc(c.reads.open, func(r queueRead) bool {
		if r.visible > by {
			c.reads.due = min(c.reads.due, r.visible.Add(removalGrace))
			return false
		}
		if s := &c.server(r.server).shutdown; (s.began == 0 || s.began > r.visible) && (s.closed == 0 || s.closed > r.visible) {
			c.reportRead(&r, fmt.Sprintf("at %s, they showed again", rounded(r.visible.Sub(c.origin))))
		}
		return true
	})
}

func (c *Checker) judgeLastReads(idle bool) {
	if !idle {
		c.judgeReads(c.now)
		return
	}
	for _, r := range c.reads.open {
		if began := c.server(r.server).shutdown.began; began >= r.time {
			c.reportRead(&r, "the scripts finished without removing them")
		}
	}
}

func (c *Checker) reportRead(r *queueRead, outcome string) {
	if c.server(r.server).lastFailure < r.time {
		c.report(&unremovedQueueItem, r.moment, r.queue,
			fmt.Sprintf("what was read from %s was not removed in time, and will be read again", r.queue),
			c.step(r.moment, fmt.Sprintf("hid %s for %s", count(r.items, "item"), rounded(r.visible.Sub(r.time)))), outcome)
	}
}
