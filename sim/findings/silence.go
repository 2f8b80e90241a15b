package findings

import (
	"path"
	"regexp"
	"strings"
)

// CheckSilence returns an error unless entry is "ID", or "ID:PATH" for one file or folder.
func CheckSilence(entry string) error {
	id, _, _ := strings.Cut(entry, ":")
	_, err := Lookup(id)
	return err
}

// silenced returns the rules that are not reported at a place.
func (c *Checker) silenced(at position) ruleSet {
	var set ruleSet
	for _, entry := range c.config.Silence {
		if id, where, limited := strings.Cut(entry, ":"); !limited || within(at.file, where) {
			set |= named(id)
		}
	}
	s := c.sources[at.file]
	if s == nil {
		return set
	}
	for _, rule := range rules {
		if s.library && rule.mechanics {
			set |= rule.bit
		}
	}
	if s.comments == nil {
		s.comments = readComments(s.text)
	}
	return set | s.comments.file | s.comments.lines[at.line]
}

// within reports whether where names file or one of its folders, from any depth on,
// so that the answer does not depend on the working folder.
func within(file, where string) bool {
	bounded := func(p string) string { return path.Clean("/"+strings.ReplaceAll(p, `\`, "/")) + "/" }
	return strings.Contains(bounded(file), bounded(where))
}

// named returns the rules whose ids are among the words of text.
func named(text string) (set ruleSet) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		if rule, err := Lookup(word); err == nil {
			set |= rule.bit
		}
	}
	return set
}

// comments is what a file's comments silence.
type comments struct {
	file  ruleSet
	lines map[int]ruleSet
}

var ignoreComment = regexp.MustCompile(`--\s*sandstore-ignore(-file)?:?\s(.*)`)

func readComments(text string) *comments {
	found, number := &comments{lines: map[int]ruleSet{}}, 0
	for line := range strings.Lines(text) {
		if number++; !strings.Contains(line, "sandstore-ignore") {
			continue
		}
		switch match := ignoreComment.FindStringSubmatch(line); {
		case match == nil:
		case match[1] != "":
			found.file |= named(match[2])
		case strings.HasPrefix(strings.TrimSpace(line), "--"):
			found.lines[number+1] |= found.lines[number] | named(match[2])
		default:
			found.lines[number] |= named(match[2])
		}
	}
	return found
}
