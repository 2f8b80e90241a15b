package report

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
)

func TestDescribe(t *testing.T) {
	accents := func(n int) string { return strings.Repeat("é", n) }
	source := "check(nil)\r\n\terror('no', 2)\n" + accents(500) + "?" + accents(500)
	text := NewText(io.Discard, io.Discard, sim.Job{Root: protocol.Tree(sim.Source{Name: "a", Text: source})})
	for name, c := range map[string]struct {
		event sim.Event
		want  string
	}{
		"no place":           {sim.Event{Text: "out of memory"}, "error: out of memory"},
		"no prefix":          {sim.Event{File: "a", Line: 2, Text: "no"}, "a:2: no\n   2 |     error('no', 2)"},
		"past the last line": {sim.Event{File: "a", Line: 4, Column: 9, Text: "eof"}, "a:4:1: eof"},
		"the caller is blamed": {
			sim.Event{File: "a", Line: 2, Text: "a:1: no", Frames: []protocol.Frame{{File: "a", Line: 2, Function: "check"}, {File: "a", Line: 1}}},
			"a:1: no\n   1 | check(nil)\nstack traceback:\n  a:2 function check\n  a:1",
		},
		"a long line": {
			sim.Event{File: "a", Line: 3, Column: 1001, Text: "bad"},
			"a:3:501: bad\n   3 | …" + accents(30) + "?" + accents(59) + "…\n     | " + strings.Repeat(" ", 31) + "^",
		},
	} {
		if got := text.Describe(&c.event); got != c.want {
			t.Errorf("%s:\n%s\nwant\n%s", name, got, c.want)
		}
	}
}

func TestSummary(t *testing.T) {
	got := Summary(&sim.Summary{
		Ending: sim.TimeUp, Elapsed: 2*wire.Day + time.Minute + 1500*time.Millisecond,
		Requests: 1_002_003, Failures: 1, KeysChanged: sim.MaxKeysCounted, Lost: 2,
	})
	const want = "Stopped after 2d1m1.5s of virtual time: the --for limit was reached.\n" +
		"1,002,003 requests, 1 failure, at least 1,000,000 keys changed, 2 calls lost at shutdown.\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
