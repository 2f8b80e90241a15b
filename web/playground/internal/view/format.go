package view

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/playground/internal/room"
)

func grouped(n int) string { return humanize.Comma(int64(n)) }

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}

// size writes bytes in Roblox's units, where a KB is 1,024.
func size(bytes int) string {
	switch {
	case bytes < wire.KB:
		return strconv.Itoa(bytes) + " B"
	case bytes < wire.MB:
		return humanize.FtoaWithDigits(float64(bytes)/wire.KB, 1) + " KB"
	}
	return humanize.FtoaWithDigits(float64(bytes)/wire.MB, 1) + " MB"
}

// stopwatch writes d as 1:05.250, with hours in front once there are any.
func stopwatch(d time.Duration) string {
	seconds := fmt.Sprintf("%02d.%03d", d/time.Second%60, d/time.Millisecond%1000)
	if d < time.Hour {
		return fmt.Sprintf("%d:%s", d/time.Minute, seconds)
	}
	return fmt.Sprintf("%d:%02d:%s", d/time.Hour, d/time.Minute%60, seconds)
}

// roughly writes d in a unit that keeps the number small.
func roughly(d time.Duration) string {
	unit, name := time.Second, "s"
	switch {
	case d >= 2*wire.Day:
		unit, name = wire.Day, "days"
	case d >= 2*time.Hour:
		unit, name = time.Hour, "h"
	case d >= 2*time.Minute:
		unit, name = time.Minute, "min"
	}
	return fmt.Sprintf("%d %s", d.Round(unit)/unit, name)
}

func contents(s *room.Structure) string {
	noun := "key"
	if s.Kind.IsMemory() {
		noun = "item"
	}
	return count(s.Keys, noun) + " · " + size(s.Bytes)
}

// details lists what an entry has beside its key and its value.
func details(kind wire.Kind, e *room.Entry, now wire.Time) string {
	var notes []string
	note := func(applies bool, format string, value any) {
		if applies {
			notes = append(notes, fmt.Sprintf(format, value))
		}
	}
	note(len(e.UserIDs) > 0, "user ids %v", e.UserIDs)
	note(e.Metadata != "", "metadata %s", e.Metadata)
	note(e.SortKey.Kind == wire.SortNumber, "sort key %s", number(e.SortKey.Number))
	note(e.SortKey.Kind == wire.SortString, "sort key %q", e.SortKey.Text)
	note(e.Priority != 0, "priority %s", number(e.Priority))
	note(e.Visible > now, "hidden for %s", roughly(e.Visible.Sub(now)))
	note(kind.IsMemory(), "expires in %s", roughly(e.Expires.Sub(now)))
	return strings.Join(notes, " · ")
}

// number keeps timestamps and scores out of exponent notation.
func number(n float64) string { return strconv.FormatFloat(n, 'g', 15, 64) }

// gauge is a bar with its words.
type gauge struct {
	name, amount, note string
	level, peak        quota.Level
}

func budgetGauge(b room.Budget) gauge {
	level := quota.Level{Used: b.Spent, Limit: b.Spent + b.Left}
	note := fmt.Sprintf("server %d · refills %s a minute", b.Server, grouped(b.PerMinute))
	if b.Queued > 0 {
		note += " · " + grouped(b.Queued) + " waiting"
	}
	return gauge{b.Kind.String(), grouped(b.Spent) + " spent, " + grouped(b.Left) + " left", note, level, level}
}

// matters picks the main quotas, the other request rates once they are used, and
// the many limits on single keys and structures once they reach 1%.
func matters(use quota.Use) bool {
	switch use.Name {
	case wire.StandardRead.String(), wire.StandardWrite.String(), quota.MemoryUnits, quota.MemorySize:
		return true
	}
	for rate := range wire.Budget(wire.NumBudgets) {
		if use.Name == rate.String() {
			return use.Peak.Used > 0
		}
	}
	return use.Peak.Share() >= 0.01
}

func quotaGauges(uses []quota.Use) (gauges []gauge) {
	for _, use := range uses {
		if !matters(use) {
			continue
		}
		amount, note := grouped, use.Unit
		if use.Unit == "bytes" {
			amount, note = size, "stored"
		}
		if use.Peak.Used > use.Used {
			note += " · peak " + amount(use.Peak.Used) + " of " + amount(use.Peak.Limit)
		}
		if use.Peak.Subject != "" {
			note += " · " + use.Peak.Subject
		}
		if use.Refused > 0 {
			note += " · " + grouped(use.Refused) + " refused"
		}
		gauges = append(gauges, gauge{use.Name, amount(use.Used) + " of " + amount(use.Limit), note, use.Level, use.Peak})
	}
	return gauges
}

// width is a bar's length. Any use at all is enough to see.
func width(l quota.Level) string {
	if l.Used == 0 {
		return "0"
	}
	return fmt.Sprintf("%.1f%%", min(max(100*l.Share(), 1), 100))
}

// pressure names the colour of a bar.
func pressure(l quota.Level) string {
	switch share := l.Share(); {
	case share >= 1:
		return "full"
	case share >= 0.75:
		return "high"
	}
	return "low"
}
