package findings

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/sandstore/sandstore/stores/wire"
)

// maxShown is the most bytes of a key, a value or an error that a finding quotes.
const maxShown = 160

func (s *structure) String() string {
	name := fmt.Sprintf("%s %q", s.kind, s.name)
	if s.scope != "" && s.scope != wire.DefaultScope {
		name += fmt.Sprintf(" (scope %q)", s.scope)
	}
	return name
}

func (k *key) String() string {
	if k.name == "" {
		return k.structure.String()
	}
	return strconv.Quote(k.name) + " in " + k.structure.String()
}

// step returns a line of evidence, with the time since the run began.
func (c *Checker) step(at moment, what string) string {
	line := "at " + rounded(at.time.Sub(c.origin))
	if at.server == 0 {
		return line + ", something outside the servers " + what
	}
	return fmt.Sprintf("%s, server %d %s (%s)", line, at.server, what, at.site)
}

func rounded(d time.Duration) string { return d.Round(time.Millisecond).String() }

// shown makes a script's text fit on one line.
func shown(text string) string {
	if len(text) > maxShown {
		text = text[:maxShown] + "..."
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// minute counts what happens in a minute that starts with the first of it.
type minute struct {
	began wire.Time
	count int
}

func (m *minute) add(now wire.Time) int {
	if m.count == 0 || now.Sub(m.began) > time.Minute {
		*m = minute{began: now}
	}
	m.count++
	return m.count
}
