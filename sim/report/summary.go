package report

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
)

var endings = map[sim.Ending]string{
	sim.Idle:        "Finished after %s of virtual time: nothing was pending",
	sim.TimeUp:      "Stopped after %s of virtual time: the --for limit was reached",
	sim.Interrupted: "Interrupted after %s of virtual time",
	sim.Done:        "Finished after %s of virtual time",
	sim.Failed:      "Stopped by an error after %s of virtual time",
}

// shownQuotas is how many of the fullest quotas a summary names.
const shownQuotas = 3

// Summary returns a few lines on how a run went.
func Summary(s *sim.Summary) string {
	var b strings.Builder
	fmt.Fprintf(&b, endings[s.Ending], Duration(s.Elapsed))
	if s.Shutdown > 0 {
		b.WriteString("; shutdown took " + Duration(s.Shutdown))
	}
	counts := []string{Count(s.Requests, "request"), Count(s.Failures, "failure"), Count(s.KeysChanged, "key") + " changed"}
	if s.KeysChanged == sim.MaxKeysCounted {
		counts[2] = "at least " + counts[2]
	}
	for _, c := range []struct {
		n          int
		noun, rest string
	}{
		{s.CacheHits, "cache hit", ""}, {s.Queued, "call", " throttled"},
		{s.Lost, "call", " lost at shutdown"}, {s.Faults, "fault", " injected"}, {s.Errors, "error", ""},
	} {
		if c.n > 0 {
			counts = append(counts, Count(c.n, c.noun)+c.rest)
		}
	}
	b.WriteString(".\n" + strings.Join(counts, ", ") + ".\n")
	for i, q := range s.Quotas[:min(len(s.Quotas), shownQuotas)] {
		if i == 0 {
			b.WriteString("Nearest to their limits:\n")
		}
		percent := strconv.Itoa(int(100 * q.Peak.Share()))
		if percent == "0" {
			percent = "<1"
		}
		fmt.Fprintf(&b, "  %3s%%  %s: %s of %s %s", percent, q.Name, grouped(q.Peak.Used), grouped(q.Peak.Limit), q.Unit)
		if q.Peak.Subject != "" {
			b.WriteString(" (" + q.Peak.Subject + ")")
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// Count writes n before a noun, in the plural if need be.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}

// grouped writes n with a comma between its thousands.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// Duration writes d to the millisecond, as --for would take it.
func Duration(d time.Duration) string {
	d = d.Round(time.Millisecond)
	if d < time.Minute {
		return d.String()
	}
	var text string
	for _, unit := range []struct {
		size time.Duration
		name string
	}{{wire.Day, "d"}, {time.Hour, "h"}, {time.Minute, "m"}} {
		if d >= unit.size {
			text += strconv.Itoa(int(d/unit.size)) + unit.name
			d %= unit.size
		}
	}
	if d > 0 {
		text += d.String()
	}
	return text
}
