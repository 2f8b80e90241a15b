// Package report writes a run's events and summary: as text for people, in
// text.go and summary.go, and as JSON Lines for programs, in json.go.
//
// Its writers do not report errors. Give them one that remembers its first, such
// as a bufio.Writer.
package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
)

// Text writes what scripts print to one stream, and their warnings and errors to
// another.
type Text struct {
	out, diagnostics io.Writer
	job              sim.Job
	lines            map[string][]string // of the scripts that have had an error
	buf              []byte
}

// NewText returns a Text for a run of job, whose scripts it quotes in errors.
func NewText(out, diagnostics io.Writer, job sim.Job) *Text {
	return &Text{out: out, diagnostics: diagnostics, job: job, lines: map[string][]string{}}
}

// Event writes e, if it is output or an error.
func (t *Text) Event(e *sim.Event) {
	switch e.Kind {
	case sim.Print:
		t.write(t.out, e, e.Text)
	case sim.Warn, sim.Log:
		t.write(t.diagnostics, e, e.Text)
	case sim.PlayerKicked:
		t.write(t.diagnostics, e, strings.TrimSuffix(e.Player.Name+" was kicked: "+e.Text, ": "))
	case sim.Error:
		t.write(t.diagnostics, e, t.Describe(e))
	}
}

func (t *Text) write(w io.Writer, e *sim.Event, text string) {
	t.buf = t.buf[:0]
	if e.Server > 1 || e.Server == 1 && t.job.Servers > 1 {
		t.buf = append(strconv.AppendInt(append(t.buf, "[server "...), int64(e.Server), 10), "] "...)
	}
	t.buf = append(append(t.buf, text...), '\n')
	_, _ = w.Write(t.buf)
}

// Blame returns the place of an Error event, and its message without that place.
// error(message, 2) blames a caller, whose line is then the one to show.
func Blame(e *sim.Event) (file string, line int, message string) {
	for _, f := range append([]protocol.Frame{{File: e.File, Line: e.Line}}, e.Frames...) {
		if rest, ok := strings.CutPrefix(e.Text, fmt.Sprintf("%s:%d: ", f.File, f.Line)); ok {
			return f.File, f.Line, rest
		}
	}
	return e.File, e.Line, e.Text
}

// Clip shortens text to at most that many bytes, and marks the cut.
func Clip(text string, width int) string {
	if len(text) > width {
		return strings.ToValidUTF8(text[:width], "") + "…"
	}
	return text
}

// Describe returns an Error event as several lines: the place and the message,
// the source line, and the traceback.
func (t *Text) Describe(e *sim.Event) string {
	var b strings.Builder
	file, line, message := Blame(e)
	source := t.sourceLine(file, line)
	before := source[:min(max(e.Column-1, 0), len(source))]
	switch {
	case file == "":
		b.WriteString("error: " + message)
	case line == 0:
		b.WriteString(file + ": " + message)
	case e.Column > 0:
		fmt.Fprintf(&b, "%s:%d:%d: %s", file, line, utf8.RuneCountInString(before)+1, message)
	default:
		fmt.Fprintf(&b, "%s:%d: %s", file, line, message)
	}
	if strings.TrimSpace(source) != "" {
		quote(&b, line, before, source[len(before):], e.Column > 0)
	}
	traceback(&b, e.Frames)
	return b.String()
}

func (t *Text) sourceLine(file string, line int) string {
	if _, ok := t.lines[file]; !ok && t.job.Root != nil {
		t.lines[file] = nil
		t.job.Root.Walk(func(n *protocol.Node) {
			if n.File == file {
				t.lines[file] = strings.Split(n.Source, "\n")
			}
		})
	}
	if lines := t.lines[file]; line >= 1 && line <= len(lines) {
		return strings.TrimRight(lines[line-1], "\r")
	}
	return ""
}

// quote shows a source line, which is cut where the error lies. Of a long line
// it shows the part around the cut.
func quote(b *strings.Builder, line int, before, after string, point bool) {
	const width = 120
	if len(before) > width {
		before = "…" + strings.ToValidUTF8(before[len(before)-width/2:], "")
	}
	tabs := strings.NewReplacer("\t", "    ")
	before, after = tabs.Replace(before), tabs.Replace(Clip(after, width))
	gutter := fmt.Sprintf("%4d", line)
	fmt.Fprintf(b, "\n%s | %s%s", gutter, before, after)
	if point {
		fmt.Fprintf(b, "\n%*s | %*s^", len(gutter), "", utf8.RuneCountInString(before), "")
	}
}

// traceback shows both ends of a deep stack.
func traceback(b *strings.Builder, frames []protocol.Frame) {
	const end = 10
	if len(frames) > 0 {
		b.WriteString("\nstack traceback:")
	}
	for i := 0; i < len(frames); i++ {
		if hidden := len(frames) - 2*end; i == end && hidden > 1 {
			fmt.Fprintf(b, "\n  … %d more calls", hidden)
			i += hidden
		}
		f := frames[i]
		if f.File == "" {
			b.WriteString("\n  built-in")
		} else {
			fmt.Fprintf(b, "\n  %s:%d", f.File, f.Line)
		}
		if f.Function != "" {
			b.WriteString(" function " + f.Function)
		}
	}
}
