package project

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// A document is a JSON file. It keeps the first fault that is found in it, so
// that its readers need not check every step.
type document struct {
	file, text string
	err        error
}

// A value is a place in a document. An absent or null one reads as empty.
type value struct {
	doc    *document
	key    string
	offset int
	data   hujson.ValueTrimmed
}

var parserPosition = regexp.MustCompile(`^hujson: line (\d+), column (\d+): (?s:(.*))`)

// parseJSON reads JSON that may have comments and trailing commas.
func parseJSON(file, text string) (value, error) {
	root := value{doc: &document{file: file, text: text}}
	if root.offset = tooDeep(text); root.offset >= 0 {
		root.fail("nested more than %d deep", maxDepth)
		return root, root.doc.err
	}
	// A last comment needs a line end, but an error at the end belongs to the last line.
	if text = strings.TrimRight(text, " \t\n"); strings.Contains(text[strings.LastIndexByte(text, '\n')+1:], "//") {
		text += "\n"
	}
	parsed, err := hujson.Parse([]byte(text))
	if err != nil {
		parts := parserPosition.FindStringSubmatch(err.Error())
		if parts == nil {
			return root, fmt.Errorf("%s: %w", file, err)
		}
		line, _ := strconv.Atoi(parts[1])
		column, _ := strconv.Atoi(parts[2])
		return root, parseError(file, text, line, column, parts[3])
	}
	return root.at("the file", parsed), nil
}

// tooDeep returns the offset at which text passes maxDepth, or -1. The parser
// recurses without a limit of its own.
func tooDeep(text string) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case rest[0] == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case strings.HasPrefix(rest, "//"):
			i = skipPast(text, i, "\n") - 1
		case strings.HasPrefix(rest, "/*"):
			i = skipPast(text, i+2, "*/") - 1
		case rest[0] == '[' || rest[0] == '{':
			if depth++; depth > maxDepth {
				return i
			}
		case rest[0] == ']' || rest[0] == '}':
			depth--
		}
	}
	return -1
}

// skipPast returns the offset after the next end in text, or the text's length.
func skipPast(text string, from int, end string) int {
	if i := strings.Index(text[from:], end); i >= 0 {
		return from + i + len(end)
	}
	return len(text)
}

func (f *files) readJSON(path string) (value, error) {
	text, err := f.read(path)
	if err != nil {
		return value{}, err
	}
	return parseJSON(f.show(path), text)
}

func (v value) at(key string, inner hujson.Value) value {
	return value{v.doc, key, inner.StartOffset, inner.Value}
}

func (v value) fail(format string, args ...any) {
	if d := v.doc; d.err == nil {
		d.err = fmt.Errorf("%s:%d: %w", d.file, 1+strings.Count(d.text[:v.offset], "\n"), fmt.Errorf(format, args...))
	}
}

// kind is the first character of v's type: one of {["0tfn.
func (v value) kind() hujson.Kind {
	if v.data == nil {
		return 'n'
	}
	return v.data.Kind()
}

func (v value) present() bool { return v.kind() != 'n' }

// is reports whether v is one of kinds, and fails if it is another.
func (v value) is(kinds, description string) bool {
	ok := strings.IndexByte(kinds, byte(v.kind())) >= 0
	if !ok && v.present() {
		v.fail("%s must be %s", v.key, description)
	}
	return ok
}

func (v value) text() string {
	if !v.is(`"`, "a string") {
		return ""
	}
	return v.data.(hujson.Literal).String()
}

func (v value) bool() bool { return v.is("tf", "true or false") && v.kind() == 't' }

func (v value) number() float64 {
	if !v.is("0", "a number") {
		return 0
	}
	x, _ := strconv.ParseFloat(string(v.data.(hujson.Literal)), 64) // too large is infinite
	return x
}

func (v value) elements() (elements []value) {
	if v.is("[", "an array") {
		for _, e := range v.data.(*hujson.Array).Elements {
			elements = append(elements, v.at("an element of "+v.key, e))
		}
	}
	return elements
}

// members returns an object's members in order of key; of two alike, the last.
func (v value) members() (members []value) {
	if v.is("{", "an object") {
		for _, m := range slices.Backward(v.data.(*hujson.Object).Members) {
			members = append(members, v.at(m.Name.Value.(hujson.Literal).String(), m.Value))
		}
	}
	slices.SortStableFunc(members, func(a, b value) int { return strings.Compare(a.key, b.key) })
	return slices.CompactFunc(members, func(a, b value) bool { return a.key == b.key })
}

// get returns the member that has one of keys, which are spellings of one name.
func (v value) get(keys ...string) value {
	for _, m := range v.members() {
		if slices.Contains(keys, m.key) {
			return m
		}
	}
	return value{doc: v.doc, key: keys[0], offset: v.offset}
}
