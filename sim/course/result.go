package course

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/report"
	"github.com/sandstore/sandstore/sim/scenario"
)

// The labels that any lesson can give.
const (
	syntaxError = "syntax-error"
	scriptError = "script-error"
	overLimit   = "over-limit"
	neverEnds   = "never-returns"
	tooSlow     = "too-slow"
)

const maxMessageBytes = 1000

// Result is the verdict on a learner's script. Files are named as the learner names them.
type Result struct {
	Passed             bool
	Message            string // for the learner; plain text, which may quote their script's
	Tests, TestsPassed int

	// The rest describes a failure.
	Label string // short, and the same for everyone who makes this mistake, as in "lost-update"
	Test  string
	Seed  uint64
	File  string // with Line, the place in the learner's files, if one is to blame
	Line  int
	// Timeline tells of the keys involved, and Events is the failing run's stream.
	// Both are empty if the check ran out of time.
	Timeline []scenario.Step
	Events   []sim.Event
}

// labelled matches a scenario's "label: message", also inside an invariant's report.
var labelled = regexp.MustCompile(`(?s)^(?:invariant ".*?" does not hold: )?(?:\S+:\d+: )?([a-z][a-z0-9-]{1,39}): (.*)`)

// explain fills in the result from a failed test. script is the learner's name for the solution.
func (l *Lesson) explain(result *Result, failed *scenario.Result, script string) {
	f := failed.Failure
	rename := strings.NewReplacer(l.path(solutionFile), script, l.folder+"/", "").Replace
	result.Test, result.Seed, result.Timeline, result.Events = failed.Test, f.Seed, f.Timeline, f.Events

	file, line, message, cause := f.File, f.Line, f.Message, protocol.Thrown
	errorAt := slices.IndexFunc(f.Events, func(e sim.Event) bool { return e.Kind == sim.Error && strings.HasSuffix(e.Text, message) })
	if errorAt >= 0 {
		cause = f.Events[errorAt].Cause
	}
	// An error in a function that the scenario called comes back through eval, with its own place.
	if place := regexp.MustCompile(`(` + regexp.QuoteMeta(l.folder) + `/[^:\n]+):(\d+): `).FindStringSubmatchIndex(message); place != nil && l.isLearners(message[place[2]:place[3]]) {
		file = message[place[2]:place[3]]
		line, _ = strconv.Atoi(message[place[4]:place[5]]) // they are digits
		message = message[place[1]:]
	}
	if l.isLearners(file) {
		result.File, result.Line = rename(file), line
	}

	parts := labelled.FindStringSubmatch(message)
	switch {
	case cause == protocol.Syntax:
		result.Label, message = syntaxError, "Your script has a syntax error: "+message
	case cause == protocol.Limit || cause == protocol.Timeout || strings.Contains(message, "Script timeout"):
		result.Label, message = overLimit, "Your script was stopped: "+message+". Look for a loop that never waits or never ends."
	case result.File != "" || f.Server > 0:
		result.Label, message = scriptError, "Your script raised an error that nothing caught: "+message
	case errorAt < 0 && strings.Contains(message, "for ever"):
		result.Label, message = neverEnds, "The check is still waiting for your script. Does a loop or a retry go on for ever?"
	case parts != nil && parts[1] != "eval":
		result.Label, message = parts[1], parts[2]
	default:
		result.Label = failed.Test
	}
	result.Message = report.Clip(rename(message), maxMessageBytes)

	for i := range result.Timeline {
		result.Timeline[i].File = rename(result.Timeline[i].File)
	}
	for i := range result.Events {
		e := &result.Events[i]
		if e.File = rename(e.File); e.Kind == sim.Error {
			e.Text, e.Frames = rename(e.Text), nil
		}
	}
}

func (l *Lesson) isLearners(file string) bool {
	_, supports := l.support[file]
	return strings.HasPrefix(file, l.folder+"/") && file != l.path(scenarioFile) && !supports
}
