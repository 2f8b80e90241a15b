package scenario

import (
	"fmt"
	"path"
	"strings"
	"text/tabwriter"

	"github.com/sandstore/sandstore/sim/report"
)

// maxFaultsShown bounds the list of a failure's faults.
const maxFaultsShown = 20

// String tells the whole of a failure: the error, the faults that it needs, and the timeline.
func (f *Failure) String() string {
	var b strings.Builder
	if f.Server > 0 {
		fmt.Fprintf(&b, "On server %d:\n", f.Server)
	}
	b.WriteString(f.Detail + "\n")
	switch {
	case f.Injected == 0:
	case len(f.Faults) == 0:
		fmt.Fprintf(&b, "\nIt also fails without any fault (%d had been injected).\n", f.Injected)
	case f.Injected == 1 && f.Minimal:
		b.WriteString("\nThe failure needs the one fault that was injected:\n")
		writeSteps(&b, []Step{f.Faults[0].Step})
	default:
		verdict := "needs"
		if !f.Minimal {
			verdict = "needs at most"
		}
		fmt.Fprintf(&b, "\nThe failure %s %d of the %s injected:\n", verdict, len(f.Faults), report.Count(f.Injected, "fault"))
		var steps []Step
		for _, hit := range f.Faults[:min(len(f.Faults), maxFaultsShown)] {
			steps = append(steps, hit.Step)
		}
		writeSteps(&b, steps)
	}
	if len(f.Timeline) > 1 {
		b.WriteString("\nTimeline:\n")
		if f.Earlier > 0 {
			fmt.Fprintf(&b, "  (after %s)\n", report.Count(f.Earlier, "earlier step"))
		}
		writeSteps(&b, f.Timeline)
	}
	return b.String()
}

func writeSteps(b *strings.Builder, steps []Step) {
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	for _, s := range steps {
		who, place, result := "test", "", s.Outcome
		if s.Server > 0 {
			who = fmt.Sprint("server ", s.Server)
		}
		if s.Line > 0 {
			place = fmt.Sprintf("%s:%d", shortName(s.File), s.Line)
		}
		if s.Change != "" {
			result += ": " + s.Change
		}
		if s.Repeats > 0 {
			result += fmt.Sprintf(" (%d times)", s.Repeats+1)
		}
		_, _ = fmt.Fprintf(columns, "%9.3fs\t%s\t%s\t%s\t%s\n", s.Elapsed.Seconds(), who, printable(s.What+" "+s.Key), printable(place), printable(result))
	}
	_ = columns.Flush() // a Builder does not fail
	for row := range strings.Lines(table.String()) {
		b.WriteString(strings.TrimRight(row, " \n") + "\n")
	}
}

// shortName keeps as much of a path as names its script.
func shortName(file string) string {
	dir, name := path.Split(file)
	if strings.HasPrefix(name, "init.") {
		return path.Join(path.Base(dir), name)
	}
	return name
}

// printable keeps a key or a message from breaking its row, or steering the terminal.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if c < ' ' || c >= 0x7f && c < 0xa0 {
			return '·'
		}
		return c
	}, text)
}
