package panel

import (
	"iter"
	"strings"

	"github.com/sandstore/sandstore/sim/ops"
)

// What is shown of the differences between two values.
const (
	shownDifferences     = 100
	shownDifferenceBytes = 300
)

// tokens divides JSON, which may be cut off, into names, strings and literals.
// What lies between them has no kind.
func tokens(text string) iter.Seq2[string, string] {
	const punctuation = "{}[],: \n"
	return func(yield func(kind, piece string) bool) {
		for rest := text; rest != ""; {
			kind, end := "", len(rest)-len(strings.TrimLeft(rest, punctuation))
			if rest[0] == '"' {
				for kind, end = "string", 1; end < len(rest) && rest[end] != '"'; end++ {
					if rest[end] == '\\' {
						end++
					}
				}
				if end = min(end+1, len(rest)); strings.HasPrefix(rest[end:], ":") {
					kind = "name"
				}
			} else if end == 0 {
				if kind, end = "literal", strings.IndexAny(rest, punctuation); end < 0 {
					end = len(rest)
				}
			}
			if !yield(kind, rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

// indent lays out the start of compact JSON, in about limit bytes, and reports
// whether that is all of it. json.Indent cannot stop early, and a deeply nested
// value grows with the square of its length.
func indent(value string, limit int) (text string, whole bool) {
	var out strings.Builder
	depth := 0
	newLine := func(change int) {
		depth = max(depth+change, 0)
		out.WriteString("\n" + strings.Repeat("  ", depth))
	}
	for kind, piece := range tokens(value[:min(len(value), limit+1)]) {
		if kind != "" {
			out.WriteString(piece)
			continue
		}
		for i := 0; i < len(piece) && out.Len() <= limit; i++ {
			switch c := piece[i]; {
			case strings.HasPrefix(piece[i:], "{}"), strings.HasPrefix(piece[i:], "[]"):
				out.WriteString(piece[i : i+2])
				i++
			case c == '{' || c == '[':
				out.WriteByte(c)
				newLine(1)
			case c == '}' || c == ']':
				newLine(-1)
				out.WriteByte(c)
			case c == ',':
				out.WriteByte(c)
				newLine(0)
			case c == ':':
				out.WriteString(": ")
			default:
				out.WriteByte(c)
			}
		}
	}
	return clip(out.String(), limit), out.Len() <= limit
}

// comparison is the start of a list of differences.
type comparison struct {
	shown []ops.Difference
	more  int
}

func abridge(all []ops.Difference) *comparison {
	cut := func(text string) string { return strings.Clone(clip(text, shownDifferenceBytes)) }
	c := &comparison{more: max(len(all)-shownDifferences, 0)}
	for _, d := range all[:len(all)-c.more] {
		c.shown = append(c.shown, ops.Difference{Path: cut(d.Path), Before: ops.JSON(cut(string(d.Before))), After: ops.JSON(cut(string(d.After)))})
	}
	return c
}
