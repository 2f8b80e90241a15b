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
func (s *Session) sampleUsage(next wire.Time) {
	every := s.config.UsageEvery
	if every <= 0 || s.sampled == s.tally.Requests || next < s.origin.Add((s.now.Sub(s.origin)/every+1)*every) {
		return
	}
	s.sampled = s.tally.Requests
	e := s.begin(Usage, 0)
	e.Quotas = s.Usage()
	s.emit(e)
}

// fullestQuotas lists the experience's quotas and the servers' budgets that were used.
func (s *Session) fullestQuotas() []quota.Use {
	if s.config.Limits.Off || s.tally.Requests == 0 && s.tally.Queued == 0 {
		return nil
	}
	uses := append(s.Usage(), s.hub.Usage(s.now, len(s.servers))...)
	add := func(name, unit string, b serverBudget, used, limit int) {
		level := quota.Level{Used: used, Limit: limit, Subject: "server " + strconv.Itoa(b.server)}
		uses = append(uses, quota.Use{Name: name, Unit: unit, Level: level, Peak: level, PeakAt: b.at})
	}
	for _, b := range s.tally.budgets {
		add("Server"+b.Kind.String(), "requests budgeted", b, b.Spent, b.Spent+b.Left)
	}
	add("ServerQueue", "calls waiting", s.tally.queue, s.tally.queue.Queued, s.config.Limits.Server.QueueLength)
	uses = slices.DeleteFunc(uses, func(use quota.Use) bool { return use.Peak.Used == 0 })
	slices.SortStableFunc(uses, func(a, b quota.Use) int { return cmp.Compare(b.Peak.Share(), a.Peak.Share()) })
	return uses
}
