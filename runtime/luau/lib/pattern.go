package lib

import (
	"fmt"
	"strings"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// byteSet has a bit for each byte.
type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c>>6]&(1<<(c&63)) != 0 }

func (s byteSet) union(other byteSet) byteSet {
	return byteSet{s[0] | other[0], s[1] | other[1], s[2] | other[2], s[3] | other[3]}
}

func (s byteSet) complement() byteSet { return byteSet{^s[0], ^s[1], ^s[2], ^s[3]} }

// ranges returns the bytes between each pair of bounds.
func ranges(bounds ...byte) (s byteSet) {
	for ; len(bounds) > 0; bounds = bounds[2:] {
		for c := int(bounds[0]); c <= int(bounds[1]); c++ {
			s[c>>6] |= 1 << (c & 63)
		}
	}
	return s
}

var (
	digits  = ranges('0', '9')
	letters = ranges('A', 'Z', 'a', 'z')

	// classes holds %a to %z. A letter that names no class has the empty set.
	classes = [...]byteSet{
		'a': letters,
		'c': ranges(0, 0x1F, 0x7F, 0x7F),
		'd': digits,
		'g': ranges('!', '~'),
		'l': ranges('a', 'z'),
		'p': ranges('!', '/', ':', '@', '[', '`', '{', '~'),
		's': ranges('\t', '\r', ' ', ' '),
		'u': ranges('A', 'Z'),
		'w': letters.union(digits),
		'x': ranges('0', '9', 'A', 'F', 'a', 'f'),
		'z': ranges(0, 0),
	}
)

// escaped returns what % followed by c matches.
func escaped(c byte) byteSet {
	if !letters.has(c) || classes[c|0x20] == (byteSet{}) {
		return ranges(c, c)
	}
	if c < 'a' {
		return classes[c|0x20].complement()
	}
	return classes[c]
}

type stepKind uint8

const (
	stepText      stepKind = iota // these very bytes
	stepOne                       // one byte of a set
	stepOptional                  // set?
	stepSome                      // set+
	stepAny                       // set*
	stepFewest                    // set-
	stepOpen                      // (
	stepClose                     // )
	stepPosition                  // ()
	stepReference                 // %1
	stepBalanced                  // %bxy, with x and y in text
	stepFrontier                  // %f[set]
	stepEnd                       // $
	stepError                     // a fault in the pattern, which is raised only if matching gets this far
)

// step is one item of a pattern.
type step struct {
	kind    stepKind
	capture uint8
	text    string
	set     byteSet
}

// pattern is a compiled string pattern. It is immutable.
type pattern struct {
	source   string
	steps    []step
	anchored bool
	captures int
	// Bit i of each says that capture i has no closing parenthesis, or is a position.
	unfinished, positions uint32
	// lead is a step that every match starts with and that takes at least one byte, or nil.
	lead *step
}

const (
	maxCaptures      = 32
	patternCacheSize = 64
	stepBytes        = 56
)

// specials are the bytes without which a pattern is plain text: $ % ( * + - . ? [ ^
var specials = ranges('$', '%', '(', '(', '*', '+', '-', '.', '?', '?', '[', '[', '^', '^')

func countSpecials(source string) (count int) {
	for _, c := range []byte(source) {
		if specials.has(c) {
			count++
		}
	}
	return count
}

// patternOf returns the compiled form of source, from the state's cache if it is there.
func patternOf(t *vm.Thread, source string) *pattern {
	hash := uint32(len(source))
	for _, c := range []byte(source[:min(len(source), 24)]) {
		hash = hash*31 + uint32(c)
	}
	t.Spend(lookupFuel + len(source)/scanBytesPerFuel)
	// Each source has two slots, so that two patterns in one loop do not evict each other.
	slots := localOf(t).patterns[hash*0x9E3779B1>>16%(patternCacheSize/2)*2:][:2]
	for _, p := range slots {
		if p != nil && p.source == source {
			return p
		}
	}
	t.Reserve(4 * (objectBytes + len(source) + countSpecials(source)*2*stepBytes))
	slots[0], slots[1] = compilePattern(source), slots[0]
	return slots[0]
}

func compilePattern(source string) *pattern {
	p := &pattern{source: source, steps: make([]step, 0, min(len(source), 8))}
	var rest string
	rest, p.anchored = strings.CutPrefix(source, "^")
	for rest != "" {
		var next step
		next, rest = p.parseStep(rest)
		p.steps = append(p.steps, next)
	}
	for i := range p.steps {
		kind := p.steps[i].kind
		if kind == stepText || kind == stepOne || kind == stepSome {
			p.lead = &p.steps[i]
		}
		if kind != stepOpen && kind != stepPosition {
			break
		}
	}
	return p
}

func faulty(message string) (step, string) { return step{kind: stepError, text: message}, "" }

// parseStep reads the first item of source, and returns it with the rest.
func (p *pattern) parseStep(source string) (step, string) {
	switch {
	case source[0] == '(':
		return p.parseOpen(source[1:])
	case source[0] == ')':
		return p.parseClose(source[1:])
	case source == "$":
		return step{kind: stepEnd}, ""
	case source == "%":
		return faulty("malformed pattern (ends with '%')")
	case strings.HasPrefix(source, "%b"):
		if len(source) < len("%bxy") {
			return faulty("malformed pattern (missing arguments to '%b')")
		}
		return step{kind: stepBalanced, text: source[2:4]}, source[4:]
	case strings.HasPrefix(source, "%f"):
		if !strings.HasPrefix(source, "%f[") {
			return faulty("missing '[' after '%f' in pattern")
		}
		return parseSet(stepFrontier, source[3:])
	case source[0] == '%' && digits.has(source[1]):
		capture := source[1] - '1'
		if int(capture) >= p.captures || p.unfinished>>capture&1 != 0 {
			return faulty(fmt.Sprintf("invalid capture index %%%c", source[1]))
		}
		return step{kind: stepReference, capture: capture}, source[2:]
	}
	if length := plainPrefix(source); length > 0 {
		return step{kind: stepText, text: source[:length]}, source[length:]
	}
	return parseRepeated(source)
}

func (p *pattern) parseOpen(rest string) (step, string) {
	if p.captures == maxCaptures {
		return faulty("too many captures")
	}
	capture := uint8(p.captures)
	p.captures++
	if rest, ok := strings.CutPrefix(rest, ")"); ok {
		p.positions |= 1 << capture
		return step{kind: stepPosition, capture: capture}, rest
	}
	p.unfinished |= 1 << capture
	return step{kind: stepOpen, capture: capture}, rest
}

func (p *pattern) parseClose(rest string) (step, string) {
	for capture := p.captures - 1; capture >= 0; capture-- {
		if p.unfinished>>capture&1 != 0 {
			p.unfinished &^= 1 << capture
			return step{kind: stepClose, capture: uint8(capture)}, rest
		}
	}
	return faulty("invalid pattern capture")
}

// repeaters are the suffixes of the kinds from stepOptional on.
const repeaters = "?+*-"

// plainPrefix returns how many leading bytes of source stand for themselves, once each.
func plainPrefix(source string) int {
	length := 0
	for length < len(source) && !specials.has(source[length]) && source[length] != ')' {
		length++
	}
	if length > 0 && length < len(source) && strings.IndexByte(repeaters, source[length]) >= 0 {
		return length - 1
	}
	return length
}

// parseRepeated reads an item that matches single bytes, with its suffix if it has one.
func parseRepeated(source string) (step, string) {
	item, rest := step{kind: stepOne}, source[1:]
	switch c := source[0]; c {
	case '.':
		item.set = item.set.complement()
	case '%':
		item.set, rest = escaped(rest[0]), rest[1:]
	case '[':
		item, rest = parseSet(stepOne, rest)
	default:
		item.set = ranges(c, c)
	}
	if rest != "" {
		if suffix := strings.IndexByte(repeaters, rest[0]); suffix >= 0 {
			item.kind, rest = stepOptional+stepKind(suffix), rest[1:]
		}
	}
	return item, rest
}

// parseSet reads what follows an opening bracket.
func parseSet(kind stepKind, source string) (step, string) {
	source, negated := strings.CutPrefix(source, "^")
	end := 0
	for ; end < len(source) && (end == 0 || source[end] != ']'); end++ {
		if source[end] == '%' {
			end++
		}
	}
	if end >= len(source) {
		return faulty("malformed pattern (missing ']')")
	}
	var set byteSet
	for i := 0; i < end; i++ {
		switch c := source[i]; {
		case c == '%':
			set = set.union(escaped(source[i+1]))
			i++
		case i+2 < end && source[i+1] == '-':
			set = set.union(ranges(c, source[i+2]))
			i += 2
		default:
			set = set.union(ranges(c, c))
		}
	}
	if negated {
		set = set.complement()
	}
	return step{kind: kind, set: set}, source[end+1:]
}
