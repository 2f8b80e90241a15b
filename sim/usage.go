package sim

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

// sampleUsage puts the quotas on the stream, if a request has come since the last
// sample and the clock is about to leave that request's period for the time next.
func (r *run) sampleUsage(next wire.Time) {
	every := r.config.UsageEvery
	if every <= 0 || r.sampled == r.tally.Requests || next < r.origin.Add((r.now.Sub(r.origin)/every+1)*every) {
		return
	}
	r.sampled = r.tally.Requests
	e := r.begin(Usage, 0)
	e.Quotas = r.Usage()
	r.emit(e)
}

// fullestQuotas lists the experience's quotas and the servers' budgets that were used.
func (r *run) fullestQuotas() []quota.Use {
	if r.config.Limits.Off || r.tally.Requests == 0 && r.tally.Queued == 0 {
		return nil
	}
	uses := r.Usage()
	add := func(name, unit string, b serverBudget, used, limit int) {
		level := quota.Level{Used: used, Limit: limit, Subject: "server " + strconv.Itoa(b.server)}
		uses = append(uses, quota.Use{Name: name, Unit: unit, Level: level, Peak: level, PeakAt: b.at})
	}
	for _, b := range r.tally.budgets {
		add("Server"+b.Kind.String(), "requests budgeted", b, b.Spent, b.Spent+b.Left)
	}
	add("ServerQueue", "calls waiting", r.tally.queue, r.tally.queue.Queued, r.config.Limits.Server.QueueLength)
	uses = slices.DeleteFunc(uses, func(use quota.Use) bool { return use.Peak.Used == 0 })
	slices.SortStableFunc(uses, func(a, b quota.Use) int { return cmp.Compare(b.Peak.Share(), a.Peak.Share()) })
	return uses
}
