package main

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/sandstore/sandstore/sim/ops"
	"github.com/sandstore/sandstore/sim/report"
	"github.com/sandstore/sandstore/stores/wire"
)

// valueWidth is how much of a value a table or a difference shows.
const valueWidth = 60

// answer is what a data command prints: its text, or with --json its result.
// Whatever goes into the text through its methods is escaped.
type answer struct {
	result any
	text   bytes.Buffer
	failed error // returned after the answer is printed
}

func (a *answer) write(d *dataCommand) error {
	out := a.text.Bytes()
	if d.json && a.result != nil {
		line, err := ops.Marshal(a.result)
		if err != nil {
			return err
		}
		out = append(line, '\n')
	}
	_, err := d.OutOrStdout().Write(out)
	return cmp.Or(err, a.failed)
}

func (a *answer) line(format string, args ...any) {
	a.text.WriteString(escape(fmt.Sprintf(format, args...)) + "\n")
}

// table writes rows under a heading of comma-separated titles. It leaves out the
// columns that are empty.
func (a *answer) table(heading string, rows [][]string) {
	titles := strings.Split(heading, ",")
	used := make([]bool, len(titles))
	for _, row := range rows {
		for i, cell := range row {
			used[i] = used[i] || cell != ""
		}
	}
	var aligned strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range append([][]string{titles}, rows...) {
		for i, cell := range row {
			if used[i] {
				_, _ = fmt.Fprint(w, escape(cell), "\t") // a Builder takes all
			}
		}
		_, _ = fmt.Fprintln(w)
	}
	_ = w.Flush()
	for line := range strings.Lines(aligned.String()) {
		a.text.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
}

func (a *answer) differences(indent string, differences []ops.Difference) {
	for _, d := range differences {
		a.line("%s%s: %s -> %s", indent, d.Path, cmp.Or(brief(d.Before), "nil"), cmp.Or(brief(d.After), "nil"))
	}
}

// escape keeps users' text from moving the cursor or breaking a line. It escapes
// as JSON does, so a JSON string stays valid.
func escape(text string) string {
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&b, `\x%02x`, text[0])
		case strconv.IsGraphic(r):
			b.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&b, `\u%04x`, unit)
			}
		}
		text = text[size:]
	}
	return b.String()
}

func brief(value ops.JSON) string { return report.Clip(string(value), valueWidth) }

// moment writes a time to the millisecond, rounded up so that --at takes it to
// mean what happened then.
func moment(t ops.Time) string {
	if t == 0 {
		return ""
	}
	return wire.Time(t).Add(time.Millisecond - 1).UTC().Format("2006-01-02T15:04:05.999Z")
}

// onlyIf returns text, or nothing.
func onlyIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// scopeOf names a data store's scope, or the TEST scope.
func scopeOf(p ops.Place) string { return string(p.Scope) + onlyIf(p.Test, "TEST") }

func idList(ids []int64) string { return strings.Trim(fmt.Sprint(ids), "[]") }
