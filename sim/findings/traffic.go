package findings

import (
	"fmt"
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

var savePerChange = Rule{
	ID:   "save-per-change",
	When: "One server writes one data store key 15 times in a minute",
	Why: "Saving every change spends the write budget that the saves at leaving and at shutdown need. " +
		"Those then wait in a queue, or are dropped.",
	Fix: "Keep the data in memory. Save it every few minutes, on leaving, at shutdown and after purchases.",
}

var synchronizedRequests = Rule{
	ID: "synchronized-requests", mechanics: true,
	When: "At least 3 servers, and three quarters of all, send from one place in the same second, 3 rounds in a row " +
		"with 3 s of quiet between. In one round they are within 250 ms",
	Why: "Servers that start together, as after an update, or that go by the clock, keep their loops in step. " +
		"The experience's quotas and shared keys then get all their load at once.",
	Fix: "Wait a random part of the interval before the loop starts, and add jitter to each round.",
}

var hotKey = Rule{
	ID: "hot-key",
	When: "A key with 10 or more requests reaches 80% of its own throughput limit, or a sorted map or queue 80% of " +
		"its partition's; or servers that share a key have 60 conflicts on it in a minute",
	Why: "These limits do not grow with the audience, so more servers only bring more failures. " +
		"Each conflict runs a transform again and costs another round trip.",
	Fix: "Batch changes on each server and cache reads. If that is not enough, shard the data over several fixed keys.",
}

const (
	savesPerMinute     = 15
	hotRequests        = 10
	conflictsPerMinute = 60

	burstServers = 3
	burstRounds  = 3
	burstQuiet   = 3 * time.Second
	burstWidth   = time.Second
	tightWidth   = 250 * time.Millisecond
)

// bursts follows the rounds in which servers send from one place.
type bursts struct {
	began, last wire.Time
	servers     map[int]bool // of this round
	full, tight bool         // this round had enough servers; some round of the series was tight
	rounds      int
}

func (c *Checker) checkTraffic(x *call) {
	if x.Kind != sim.Request {
		return
	}
	if x.landed && !x.Request.Kind.IsMemory() && x.view.saves.add(x.Time) == savesPerMinute && x.site.wants(&savePerChange) {
		c.report(&savePerChange, x.moment(), x.key,
			fmt.Sprintf("one server wrote %s %d times in %s", x.key, savesPerMinute, rounded(x.Time.Sub(x.view.saves.began))))
	}
	if x.key.requests++; x.key.requests >= hotRequests && x.site.wants(&hotKey) {
		c.checkHeat(x)
	}
	if c.open >= burstServers && !x.Request.Conditional && x.Request.Method != wire.OnUpdate && x.site.wants(&synchronizedRequests) {
		c.checkBurst(x)
	}
}

// perKey reports whether a quota limits what one key, sorted map or queue can take.
func perKey(name string, kind wire.Kind) bool {
	switch name {
	case quota.KeyRead, quota.KeyWrite, quota.HashKeyRead, quota.HashKeyWrite:
		return true
	}
	return name == quota.PartitionUnits && kind != wire.HashMap
}

func (c *Checker) checkHeat(x *call) {
	for _, charge := range x.Charges {
		if near(charge.Used, charge.Limit) && perKey(charge.Name, x.Request.Kind) {
			c.report(&hotKey, x.moment(), x.key,
				fmt.Sprintf("%s came to %d of the %d that %s allows in a minute", x.key, charge.Used, charge.Limit, charge.Name))
		}
	}
	if x.answered() && x.Reply.Conflict && x.key.users.shared && x.key.conflicts.add(x.Time) == conflictsPerMinute {
		c.report(&hotKey, x.moment(), x.key,
			fmt.Sprintf("updates of %s met %d conflicts in %s", x.key, conflictsPerMinute, rounded(x.Time.Sub(x.key.conflicts.began))))
	}
}

func (c *Checker) checkBurst(x *call) {
	b := &x.site.bursts
	if b.servers == nil || x.began.Sub(b.last) >= burstQuiet {
		if !b.full {
			b.rounds, b.tight = 0, false
		}
		b.began, b.full, b.servers = x.began, false, map[int]bool{}
	}
	b.last = max(b.last, x.began)
	width := x.began.Sub(b.began).Abs()
	if b.full || width > burstWidth {
		return
	}
	if b.servers[x.Server] = true; len(b.servers) < max(burstServers, (3*c.open+3)/4) {
		return
	}
	b.full, b.tight = true, b.tight || width <= tightWidth
	if b.rounds++; b.rounds >= burstRounds && b.tight {
		c.report(&synchronizedRequests, x.moment(), x.key,
			fmt.Sprintf("servers call %s in the same second, %d rounds in a row", x.Request.Method, b.rounds),
			fmt.Sprintf("at %s, %d of %d servers sent within %s", rounded(b.began.Sub(c.origin)), len(b.servers), c.open, rounded(width)))
	}
}
