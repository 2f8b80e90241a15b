package settings

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/sandstore/sandstore/sim"
)

// FromComments reads the "-- sandstore: key=value …" lines among the comments
// that lead a script.
func FromComments(script sim.Source) ([]Assignment, error) {
	var found []Assignment
	var closer string // of the long comment that is open
	number := 0
	for line := range strings.Lines(script.Text) {
		if number++; number == 1 && strings.HasPrefix(line, "#!") {
			continue
		}
		line, closer = skipLongComments(line, closer)
		comment, isComment := strings.CutPrefix(line, "--")
		if !isComment && line != "" {
			break
		}
		pairs, ok := strings.CutPrefix(strings.TrimSpace(comment), "sandstore:")
		if !ok {
			continue
		}
		for pair := range strings.FieldsSeq(pairs) {
			a := Assignment{File: script.Name, Line: number}
			if a.Key, a.Value, ok = strings.Cut(pair, "="); !ok || a.Key == "" {
				return nil, fmt.Errorf("%s: expected key=value, as in \"-- sandstore: for=32d servers=2\", not %q", a.place(), pair)
			}
			found = append(found, a)
		}
	}
	return found, nil
}

// skipLongComments returns what a line holds after the --[[ ]] comments at its
// start, and the bracket that is still awaited at its end.
func skipLongComments(line, closer string) (rest, awaited string) {
	for {
		_, after, closed := strings.Cut(line, closer)
		if !closed {
			return "", closer
		}
		line = strings.TrimSpace(after)
		inner, bracket := strings.CutPrefix(line, "--[")
		text := strings.TrimLeft(inner, "=")
		if !bracket || !strings.HasPrefix(text, "[") {
			return line, ""
		}
		line, closer = text[1:], "]"+inner[:len(inner)-len(text)]+"]"
	}
}

// checkComments refuses scripts that disagree, unless a flag decides. A script
// may come from a stranger, so it also cannot leave the sandbox that the file
// asks for, nor name a data file outside its own folder.
func checkComments(comments, flags []Assignment) error {
	first := map[string]Assignment{}
	for _, a := range comments {
		if slices.ContainsFunc(flags, func(flag Assignment) bool { return flag.Key == a.Key }) {
			continue
		}
		earlier, seen := first[a.Key]
		switch {
		case a.Key == "sandbox" && !alone(a).Sandbox:
			return fmt.Errorf("%s: a script can turn the sandbox on, but not off", a.place())
		case a.Key == "data" && !filepath.IsLocal(a.Value):
			return fmt.Errorf("%s: a script's data file must lie within its folder; use --data for %q", a.place(), a.Value)
		case !seen:
			first[a.Key] = a
		case a.Value != earlier.Value && !reflect.DeepEqual(alone(a), alone(earlier)):
			return fmt.Errorf("%s: %s=%s disagrees with %s=%s at %s", a.place(), a.Key, a.Value, a.Key, earlier.Value, earlier.place())
		}
	}
	return nil
}

// alone returns the defaults with one assignment, which is known to be valid.
func alone(a Assignment) *Settings {
	s := defaults()
	_ = s.assign(a)
	return s
}
