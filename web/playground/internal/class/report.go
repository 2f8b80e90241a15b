package class

import (
	"cmp"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/sandstore/sandstore/sim/course"
)

// Status sums up a learner's progress with a lesson.
type Status string

// The statuses.
const (
	NotStarted Status = "not started"
	Started    Status = "started"
	Failing    Status = "failing"
	Passed     Status = "passed"
)

// Status returns how far the learner has got with a lesson.
func (l Learner) Status(lesson string) Status {
	switch p, opened := l.Progress[lesson]; {
	case !p.Passed.IsZero():
		return Passed
	case p.Failure != "":
		return Failing
	case opened:
		return Started
	}
	return NotStarted
}

// Failure is a mistake that holds some learners up.
type Failure struct {
	Lesson   *course.Lesson
	Label    string
	Message  string // what the check told the first of them
	Learners []Learner
}

// Failures groups those who have not passed a lesson by how their latest check of
// it failed. The commonest come first.
func Failures(learners []Learner, lessons course.Course) []Failure {
	var all []Failure
	for _, lesson := range lessons {
		first := len(all)
		for _, l := range learners {
			if l.Status(lesson.ID) != Failing {
				continue
			}
			p := l.Progress[lesson.ID]
			if at := slices.IndexFunc(all[first:], func(f Failure) bool { return f.Label == p.Failure }); at >= 0 {
				all[first+at].Learners = append(all[first+at].Learners, l)
			} else {
				all = append(all, Failure{lesson, p.Failure, p.Message, []Learner{l}})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Failure) int { return cmp.Compare(len(b.Learners), len(a.Learners)) })
	return all
}

// WriteCSV writes a row for each learner and lesson. It begins with a byte order
// mark, without which Excel would not read it as UTF-8.
func WriteCSV(w io.Writer, learners []Learner, lessons course.Course) error {
	rows := [][]string{{"learner", "lesson", "title", "status", "checks", "hints", "saw_solution", "passed_at", "last_failure"}}
	for _, l := range learners {
		for _, lesson := range lessons {
			p, passed := l.Progress[lesson.ID], ""
			if !p.Passed.IsZero() {
				passed = p.Passed.Format(time.RFC3339)
			}
			rows = append(rows, []string{
				asText(l.Name), asText(lesson.ID), asText(lesson.Title), string(l.Status(lesson.ID)),
				strconv.Itoa(p.Checks), strconv.Itoa(p.Hints), strconv.FormatBool(p.Solution), passed, asText(p.Failure),
			})
		}
	}
	marked := transform.NewWriter(w, unicode.UTF8BOM.NewEncoder())
	return cmp.Or(csv.NewWriter(marked).WriteAll(rows), marked.Close())
}

// asText puts an apostrophe before whatever a spreadsheet could take for a formula.
// That may also follow a semicolon or a tab, which some take to begin a cell.
func asText(cell string) string {
	var b strings.Builder
	atStart := true
	for _, r := range cell {
		if atStart && strings.ContainsAny(norm.NFKC.String(string(r)), "=+-@") {
			b.WriteByte('\'')
		}
		b.WriteRune(r)
		atStart = strings.ContainsRune(";\t\r\n", r) || atStart && (r == ' ' || r == '"')
	}
	return b.String()
}
