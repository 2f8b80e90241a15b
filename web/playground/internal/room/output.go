package room

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/report"
	"github.com/sandstore/sandstore/stores/wire"
)

// Tone says what kind of line a Line is.
type Tone string

// The tones.
const (
	Print   Tone = "print"
	Warning Tone = "warning"
	Failure Tone = "failure"
	Summary Tone = "summary"
)

// Line is one message of a run.
type Line struct {
	Tone       Tone
	Text       string
	Elapsed    time.Duration // virtual time since the run began
	Server     int           // 0 unless the run has several
	File       string        // with SourceLine
	SourceLine int           // where a warning or a failure arose, or 0
}

// Output is the end of what the latest run has written.
type Output struct {
	Lines   []Line
	First   int // the number of Lines[0]; a room never uses a number twice
	Dropped int // the run's lines before Lines
}

// End returns the number that the next line will have.
func (o Output) End() int { return o.First + len(o.Lines) }

// Since returns the lines from number n on.
func (o Output) Since(n int) []Line { return o.Lines[max(n-o.First, 0):] }

// console gathers Output. It never overwrites a line, so States can share them.
type console struct {
	Output
	limits  *Limits
	began   wire.Time
	servers int
}

func (c *console) clear(now wire.Time, servers int) {
	c.Output, c.began, c.servers = Output{First: c.End()}, now, servers
}

func (c *console) add(e *sim.Event, errorText *report.Text) {
	line := Line{Text: e.Text, File: e.File, SourceLine: e.Line}
	switch e.Kind {
	case sim.Print:
		line.Tone, line.SourceLine = Print, 0
	case sim.Warn:
		line.Tone = Warning
	case sim.PlayerKicked:
		line.Tone, line.Text = Warning, strings.TrimSuffix(e.Player.Name+" was kicked: "+e.Text, ": ")
	case sim.Log:
		line.Tone = Failure
	case sim.Error:
		line.Tone, line.Text = Failure, errorText.Describe(e)
	default:
		return
	}
	if c.servers > 1 {
		line.Server = e.Server
	}
	c.write(line, e.Time)
}

func (c *console) write(line Line, now wire.Time) {
	line.Elapsed, line.Text = now.Sub(c.began), clip(line.Text, c.limits.LineBytes)
	if len(c.Lines) == c.limits.OutputLines {
		c.Lines = c.Lines[1:]
		c.First++
		c.Dropped++
	}
	c.Lines = append(c.Lines, line)
}

// clip returns valid UTF-8 that shows at most limit bytes of text, and does not
// keep the rest in memory.
func clip(text string, limit int) string {
	if len(text) > limit {
		for back := 0; back < 3 && limit > 0 && !utf8.RuneStart(text[limit]); back++ {
			limit-- // to the start of the character
		}
		text = fmt.Sprintf("%s… (%d more bytes)", text[:limit], len(text)-limit)
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}
