package findings

import (
	"fmt"
	"strings"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
)

var noPcall = Rule{
	ID: "no-pcall", mechanics: true,
	When: "A request is made with no `pcall` or `xpcall` on its thread's stack",
	Why: "Any request can fail, and an uncaught failure ends its thread: the rest of a load never runs, or an autosave " +
		"loop stops for good. A pcall does not cover the threads that are spawned inside it.",
	Fix: "Make the call inside pcall, and handle its failure.",
}

var transformError = Rule{
	ID: "transform-error", DataLoss: true,
	When: "The transform of an `UpdateAsync` throws or yields",
	Why: "In a data store this cancels the write, yet the call returns nil and pcall reports success. " +
		"In a memory store the call fails. The usual cause is the nil that a new key passes in.",
	Fix: "Handle a nil value, and do everything that yields before or after UpdateAsync.",
}

var retryWithoutBackoff = Rule{
	ID: "retry-without-backoff", mechanics: true,
	When: "A thread repeats a failed call twice in a row within 50 ms, or 4 times in a row after the same pause of at most 2 s. " +
		"A loop that kept that pace before the failure is not retrying",
	Why: "Failures come from overload and outages, which outlast quick retries. Those spend the server's budget, " +
		"and add to the load when all servers make them together.",
	Fix: "Double the pause after each failure, add random jitter, and cap both the pause and the attempts.",
}

var cachedVerification = Rule{
	ID: "cached-verification", mechanics: true,
	When: "After a write was sent and failed, the same thread reads that key with `GetAsync`, and the cache answers",
	Why: "A write that reports failure may still have landed. The cache keeps the value from before it for 4 seconds, " +
		"so the script concludes that nothing happened, and refunds or grants a second time.",
	Fix: "Verify with a DataStoreGetOptions whose UseCache is false.",
}

const (
	noPause        = 50 * time.Millisecond
	shortPause     = 2*time.Second + noPause
	instantRetries = 2
	steadyRetries  = 4
)

// pace is the timing of a server's calls on a key.
type pace struct {
	call    uint64
	site    *site
	ended   wire.Time
	pause   time.Duration // between the last two calls, if one place made both; otherwise -1
	failure *failure      // of the last call
}

// failure is a run of failed calls by one thread.
type failure struct {
	moment
	thread  uint32
	unknown bool // it was a write that left the server, and so may have landed
	err     *wire.Error
	before  time.Duration // the pause before the first of them
	pause   time.Duration // and that before each of the latest retries
	retries int
	added   uint64 // what was to be added to a queue
}

func (c *Checker) checkFailures(x *call) {
	if x.Evidence.Traits.Has(protocol.Unprotected) && x.Kind != sim.CacheHit && x.site.wants(&noPcall) {
		c.report(&noPcall, x.moment(), x.key, fmt.Sprintf("%s on %s can fail, and no pcall protects it", x.Request.Method, x.key.structure))
	}
	p := &x.view.pace
	if x.Call != p.call {
		if p.pause = -1; p.site == x.site {
			p.pause = x.began.Sub(p.ended)
		}
		if p.failure != nil && p.failure.thread == x.Evidence.Thread {
			c.checkNextCall(x, p.failure)
		}
	}
	p.call, p.site, p.ended = x.Call, x.site, x.ended
	if x.Err != nil {
		x.server.lastFailure = x.Time
		if f := p.failure; f == nil || f.thread != x.Evidence.Thread || f.site != x.site {
			p.failure = &failure{thread: x.Evidence.Thread, before: p.pause}
		}
		f := p.failure
		f.moment, f.unknown, f.err, f.added = x.moment(), x.saves() && x.Kind == sim.Request, x.Err, x.added()
	} else if p.failure != nil && (x.landed || x.answered() && x.Request.Method != wire.UpdateAsync) {
		p.failure = nil
	}
}

func (x *call) added() uint64 {
	if x.Request.Op != wire.OpAdd {
		return 0
	}
	return x.value
}

// checkNextCall looks at what a thread does with a key after a failure.
func (c *Checker) checkNextCall(x *call, f *failure) {
	if x.Kind == sim.CacheHit && x.Request.Method == wire.GetAsync {
		if f.unknown {
			c.report(&cachedVerification, x.moment(), x.key,
				fmt.Sprintf("GetAsync of %s came from the cache, which cannot tell whether the failed write landed", x.key),
				c.step(f.moment, "failed with "+shown(f.err.Text)), c.step(x.moment(), "read the value from before"))
		}
		return
	}
	pause := x.view.pace.pause
	if f.site != x.site || pause < 0 || f.added != x.added() || f.before >= 0 && (pause-f.before).Abs() < noPause {
		return
	}
	if f.retries == 0 || (pause-f.pause).Abs() >= noPause {
		f.retries, f.pause = 0, pause
	}
	f.retries++
	how := "with no pause"
	if f.pause >= noPause {
		how = "after the same pause of " + rounded(f.pause.Round(noPause))
	}
	if f.pause < noPause && f.retries == instantRetries || f.pause <= shortPause && f.retries == steadyRetries {
		c.report(&retryWithoutBackoff, x.moment(), x.key,
			fmt.Sprintf("%s of %s was retried %d times in a row %s", x.Request.Method, x.key, f.retries, how),
			c.step(f.moment, "failed with "+shown(f.err.Text)))
	}
}

func (c *Checker) checkTransform(e *sim.Event) {
	if cause, ok := strings.CutPrefix(e.Text, wire.TransformError); ok {
		at := moment{c.site(e.File, e.Line), e.Server, e.Time}
		if at.site.wants(&transformError) {
			c.report(&transformError, at, nil, "UpdateAsync wrote nothing, since its transform failed: "+shown(cause))
		}
	}
}
