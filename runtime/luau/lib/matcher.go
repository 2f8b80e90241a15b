package lib

import (
	"strings"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

const (
	// maxMatchDepth bounds the captures and repetitions that one match has in progress.
	maxMatchDepth = 200
	stepFuel      = 4
	noMatch       = -1

	// A match that has made this many tries, and more than the square of its subject's length, is
	// most likely exponential. Each further try pays thrashFuel, so that it times out the sooner.
	thrashTries = 1 << 25
	thrashFuel  = 200
)

// matcher runs a pattern over a subject by backtracking.
type matcher struct {
	t       *vm.Thread
	pattern *pattern
	subject string
	tries   int
	spans   [maxCaptures]struct{ from, to int32 }
}

// search returns the first match that starts at or after from. Its start is noMatch if there is none.
func (m *matcher) search(from int) (start, end int) {
	p, s := m.pattern, m.subject
	for start = from; start <= len(s); start++ {
		if p.lead != nil && !p.anchored {
			if start = m.skipTo(p.lead, start); start < 0 {
				break
			}
		}
		if end = m.match(p.steps, start, 1); end != noMatch {
			return start, end
		}
		if p.anchored {
			break
		}
	}
	return noMatch, noMatch
}

// skipTo returns the first place at or after from where lead matches, or -1.
func (m *matcher) skipTo(lead *step, from int) int {
	s := m.subject
	if lead.kind == stepText {
		return index(m.t, s, from, lead.text)
	}
	at := from
	for at < len(s) && !lead.set.has(s[at]) {
		at++
	}
	m.t.Spend(at - from)
	if at == len(s) {
		return -1
	}
	return at
}

// match returns where steps end if they start at the given place, or noMatch.
func (m *matcher) match(steps []step, at, depth int) int {
	s := m.subject
	if m.tries++; m.tries > thrashTries && m.tries > len(s)*len(s) {
		m.t.Spend(thrashFuel)
	}
	for i := range steps {
		m.t.Spend(stepFuel)
		switch step := &steps[i]; step.kind {
		case stepText:
			at = m.matchText(step.text, at)
		case stepOne:
			if at == len(s) || !step.set.has(s[at]) {
				return noMatch
			}
			at++
		case stepOptional, stepSome, stepAny, stepFewest:
			if at == len(s) || !step.set.has(s[at]) {
				if step.kind == stepSome {
					return noMatch
				}
				continue
			}
			if step.kind == stepFewest {
				return m.matchFewest(step, steps[i+1:], at, m.deeper(depth))
			}
			if step.kind != stepOptional {
				return m.matchMost(step, steps[i+1:], at, m.deeper(depth))
			}
			if end := m.match(steps[i+1:], at+1, m.deeper(depth)); end != noMatch {
				return end
			}
		case stepOpen, stepPosition:
			m.spans[step.capture].from, depth = int32(at), m.deeper(depth)
		case stepClose:
			m.spans[step.capture].to, depth = int32(at), m.deeper(depth)
		case stepReference:
			if m.pattern.positions>>step.capture&1 != 0 {
				return noMatch
			}
			span := m.spans[step.capture]
			at = m.matchText(s[span.from:span.to], at)
		case stepBalanced:
			at = m.matchBalanced(step.text[0], step.text[1], at)
		case stepFrontier:
			if step.set.has(m.byteAt(at-1)) || !step.set.has(m.byteAt(at)) {
				return noMatch
			}
		case stepEnd:
			if at != len(s) {
				return noMatch
			}
		case stepError:
			panic(m.t.Errorf("%s", step.text))
		}
		if at == noMatch {
			break
		}
	}
	return at
}

func (m *matcher) deeper(depth int) int {
	if depth >= maxMatchDepth {
		m.tooDeep()
	}
	return depth + 1
}

func (m *matcher) tooDeep() { panic(m.t.Errorf("pattern too complex")) }

// byteAt reads the subject as if zeros surrounded it.
func (m *matcher) byteAt(at int) byte {
	if uint(at) < uint(len(m.subject)) {
		return m.subject[at]
	}
	return 0
}

func (m *matcher) matchText(text string, at int) int {
	m.t.Spend(len(text) / scanBytesPerFuel)
	if !strings.HasPrefix(m.subject[at:], text) {
		return noMatch
	}
	return at + len(text)
}

// matchMost takes the longest run after which rest matches. The first byte is known to be in the set.
func (m *matcher) matchMost(repeated *step, rest []step, at, depth int) int {
	s, longest := m.subject, at+1
	for longest < len(s) && repeated.set.has(s[longest]) {
		longest++
	}
	m.t.Spend(longest - at)
	if repeated.kind == stepSome {
		at++
	}
	for ; longest >= at; longest-- {
		if end := m.match(rest, longest, depth); end != noMatch {
			return end
		}
	}
	return noMatch
}

// matchFewest takes the shortest run after which rest matches.
func (m *matcher) matchFewest(repeated *step, rest []step, at, depth int) int {
	for ; ; at++ {
		end := m.match(rest, at, depth)
		if end != noMatch || at == len(m.subject) || !repeated.set.has(m.subject[at]) {
			return end
		}
	}
}

func (m *matcher) matchBalanced(opener, closer byte, at int) int {
	s := m.subject
	if at == len(s) || s[at] != opener {
		return noMatch
	}
	end, open := at+1, 1
	for ; end < len(s) && open > 0; end++ {
		switch s[end] {
		case closer:
			open--
		case opener:
			open++
		}
	}
	m.t.Spend(end - at)
	if open > 0 {
		return noMatch
	}
	return end
}

// capture returns a capture of the match from start to end. A pattern with none has the whole match
// for its first.
func (m *matcher) capture(i, start, end int) vm.Value {
	if m.pattern.positions>>i&1 != 0 {
		return vm.Int(int(m.spans[i].from) + 1)
	}
	start, end = m.span(i, start, end)
	return substring(m.t, m.subject, start, end)
}

// span returns the bounds of a capture that is not a position.
func (m *matcher) span(i, start, end int) (from, to int) {
	switch {
	case i == 0 && m.pattern.captures == 0:
		return start, end
	case i >= m.pattern.captures:
		panic(m.t.Errorf("invalid capture index"))
	case m.pattern.unfinished>>i&1 != 0:
		panic(m.t.Errorf("unfinished capture"))
	}
	return int(m.spans[i].from), int(m.spans[i].to)
}

// fill writes the first captures into values.
func (m *matcher) fill(values []vm.Value, start, end int) {
	for i := range values {
		values[i] = m.capture(i, start, end)
	}
}

// results returns the captures from the running native.
func (m *matcher) results(start, end int) vm.Value {
	if m.pattern.captures <= 1 {
		return m.capture(0, start, end)
	}
	slots, result := m.t.ReturnSlots(m.pattern.captures)
	m.fill(slots, start, end)
	return result
}
