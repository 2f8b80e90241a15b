package findings

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
)

var lostUpdate = Rule{
	ID: "lost-update", DataLoss: true,
	When: "A server reads a key, or fails to, and then overwrites a value that it never saw. " +
		"`SetAsync` overwrites, and so does a transform that ignores its arguments",
	Why: "Between a read and a write, another server may save the same key: a player has changed servers, or the key is " +
		"shared. The later write is built on old data, and erases the other without an error. A default that is saved " +
		"after a failed load does the same. In ordered and memory stores, only the first write after a read counts; " +
		"in memory stores, filling a key that read as nil does not. Nor does filling a key with what another server has " +
		"just put there, unless that is a number other than 0.",
	Fix: "Use UpdateAsync and build on the value that it passes in, or hold a session lock. Never save after a failed load.",
}

var staleRetry = Rule{
	ID: "stale-retry", DataLoss: true,
	When: "A server's overwrite lands on a different value from one of its later calls: the two overlapped, " +
		"or a thread repeated a failed write within 5 minutes, after another thread's had landed",
	Why: "Requests can overtake each other, and a retry that waits lets newer saves pass. " +
		"The old value then lands last, and stays.",
	Fix: "Send one write at a time for each key, retries included, and let a retry save the latest data.",
}

var metadataCleared = Rule{
	ID: "metadata-cleared", DataLoss: true,
	When: "A write leaves out the user ids or the metadata that the key had. Passing an empty table is taken as meant",
	Why: "Every write replaces both, so one that omits them erases them. " +
		"User ids are how a request to erase a user's data finds that data.",
	Fix: "Pass them with every write. In a transform: return value, info:GetUserIds(), info:GetMetadata().",
}

const (
	retryWindow  = 5 * time.Minute
	keptAttempts = 4
)

// stored is what a key holds, as far as the stream has shown it.
type stored struct {
	revision          int64
	value             uint64 // a hash, or 0 for none
	text              string // the value, if it is short
	written           moment // its server is 0 if no server of this run wrote it
	userIDs, metadata bool
}

// sight is what a server knows of a key.
type sight struct {
	value  uint64 // the last that its scripts saw or wrote
	cached uint64 // the last that came to the server at all
	read   moment // its site is nil unless a write may be built on that read
	failed bool   // that read failed
}

// writes is a server's history of writing a key.
type writes struct {
	latest   attempt // the last that landed
	attempts []attempt
	asked    uint64 // the last call that was meant to write
	loading  loading
	final    wire.Time // when the server first learned of a save made during its shutdown
}

type attempt struct {
	moment
	call   uint64
	thread uint32
	value  uint64
}

func (c *Checker) checkOverwrite(x *call) {
	if x.Request.Kind == wire.Queue {
		return
	}
	if x.Request.Op == wire.OpSet && x.blind() {
		c.checkOrder(x)
		if x.landed {
			c.checkUnseen(x)
		}
	}
	if x.landed {
		c.checkAttributes(x)
		x.view.writes.latest = attempt{x.moment(), x.Call, x.Evidence.Thread, x.value}
	}
	x.view.sight.update(x, c.noteStored(x))
}

func (c *Checker) checkUnseen(x *call) {
	seen, old := &x.view.sight, &x.key.stored
	if seen.read.site == nil || !x.Reply.Found || old.written.server == x.Server || !x.site.wants(&lostUpdate) {
		return
	}
	unseen := old.value != seen.value || seen.failed && seen.value == 0
	if !unseen || old.value == x.value && !seen.mayBeSum(x.Request.Value) {
		return
	}
	evidence := []string{c.step(seen.read, "read the key")}
	if seen.failed {
		evidence[0] = c.step(seen.read, "failed to read the key")
	}
	if !seen.failed && old.written.site != nil {
		evidence = append(evidence, c.step(old.written, "wrote "+cmp.Or(shown(old.text), "a new value")))
	}
	c.report(&lostUpdate, x.moment(), x.key,
		fmt.Sprintf("%s overwrote a value of %s that this server never saw", x.Request.Method, x.key),
		append(evidence, c.step(x.moment(), "wrote "+shown(x.Request.Value)))...)
}

// mayBeSum reports whether a value may be built on the read. Two servers that add 1 to the same number
// write equal values and lose an update, while two that write the same default lose nothing.
func (s *sight) mayBeSum(value string) bool {
	number, err := strconv.ParseFloat(value, 64)
	return !s.failed && (s.value != 0 || err == nil && number != 0)
}

// checkOrder follows a value from its first attempt until it lands.
func (c *Checker) checkOrder(x *call) {
	w := &x.view.writes
	if len(w.attempts) == 0 && x.landed && x.Err == nil && x.Call > w.latest.call {
		return
	}
	this := attempt{moment{x.site, x.Server, x.began}, x.Call, x.Evidence.Thread, x.value}
	first, retried := this, false
	w.attempts = slices.DeleteFunc(w.attempts, func(a attempt) bool {
		if a.thread == this.thread && a.site == this.site && a.value == this.value && x.began.Sub(a.time) <= retryWindow {
			first, retried = a, true
		}
		return a.thread == this.thread
	})
	// A transform runs just before its write, so only a value that it repeats is old.
	old := retried && w.latest.thread != this.thread || !x.Request.Conditional && x.Call < w.latest.call
	if x.landed && old && first.call < w.latest.call && w.latest.value != x.value && x.key.stored.value != x.value {
		c.report(&staleRetry, x.moment(), x.key, fmt.Sprintf("an old write of %s landed after a newer one", x.key),
			c.step(first.moment, "sent "+shown(x.Request.Value)),
			c.step(w.latest.moment, "stored a newer value"),
			c.step(x.moment(), "put the old one over it"))
	}
	if x.Err != nil || !x.landed {
		w.attempts = append(w.attempts[max(0, len(w.attempts)+1-keptAttempts):], first)
	}
}

func (c *Checker) checkAttributes(x *call) {
	old, r, traits := &x.key.stored, x.Request, x.Evidence.Traits
	if !old.userIDs && !old.metadata || r.Op != wire.OpSet && r.Op != wire.OpIncrement || !x.site.wants(&metadataCleared) {
		return
	}
	userIDs, metadata := old.userIDs && !traits.Has(protocol.GaveUserIDs), old.metadata && !traits.Has(protocol.GaveMetadata)
	var lost string
	switch {
	case userIDs && metadata:
		lost = "user ids and metadata"
	case userIDs:
		lost = "user ids"
	case metadata:
		lost = "metadata"
	default:
		return
	}
	var evidence []string
	if old.written.site != nil {
		evidence = append(evidence, c.step(old.written, "wrote the key with "+lost))
	}
	c.report(&metadataCleared, x.moment(), x.key, fmt.Sprintf("%s erased the %s of %s", r.Method, lost, x.key),
		append(evidence, c.step(x.moment(), "wrote it without"))...)
}

// noteStored learns from a reply what its key holds, and reports whether it could.
func (c *Checker) noteStored(x *call) bool {
	op, s := x.Request.Op, &x.key.stored
	if op > wire.OpRemove || !x.landed && !x.answered() {
		return false
	}
	entry := &x.Reply.Entry
	switch {
	case op == wire.OpRemove:
		*s = stored{}
	case x.landed || entry.Revision != s.revision:
		s.revision, s.userIDs, s.metadata, s.text = entry.Revision, len(entry.UserIDs) > 0, entry.Metadata != "", ""
		if x.landed {
			s.written, s.value = x.moment(), x.value
		} else {
			s.written, s.value = moment{}, 0
		}
		if s.value == 0 && entry.Value != "" {
			s.value = maphash.String(c.seed, entry.Value)
		}
		if len(entry.Value) <= maxShown {
			s.text = entry.Value
		}
	}
	return true
}

// update takes note of what x shows to a script. current says that it met the key's present value.
func (s *sight) update(x *call, current bool) {
	r := x.Request
	if current && x.Err == nil {
		s.cached = x.key.stored.value
	}
	switch {
	case x.landed && current:
		if s.value = x.key.stored.value; r.Kind != wire.Standard || s.failed {
			s.read, s.failed = moment{}, false
		}
	case x.blind() || r.Op != wire.OpGet && !r.Conditional:
	case current || x.Kind == sim.CacheHit:
		if s.value, s.read, s.failed = s.cached, x.moment(), false; r.Kind.IsMemory() && s.value == 0 {
			s.read = moment{}
		}
	case x.Err != nil && r.Op == wire.OpGet && r.Kind == wire.Standard:
		s.read, s.failed = x.moment(), true
	}
}
