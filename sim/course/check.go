package course

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"time"

	"github.com/sandstore/sandstore/runtime/sandbox"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/project"
	"github.com/sandstore/sandstore/sim/scenario"
	"github.com/sandstore/sandstore/stores/wire"
)

// Seeds is how many seeds each test of a lesson is tried under.
const Seeds = 3

// The limits of one check. The fields of sim.Config explain the first three.
const (
	fuel         = 10_000_000
	instantSteps = 20_000
	guestMemory  = 32 * wire.MB
	maxWork      = 5 * time.Second
)

// Options say where a check runs.
type Options struct {
	// Sandbox, if set, supplies the one guest that a check needs. Otherwise the
	// learner's script runs in this process.
	Sandbox *sandbox.Pool
	// Working is as in sim.Config. The time for which it blocks does not count
	// against the check's 5 seconds.
	Working func()
}

var (
	errDecided = errors.New("a test has failed")
	errTooSlow = errors.New("the check has used up its time")
)

// Check runs the lesson's tests in order, up to the first that fails. The first of
// files is the learner's script, and the others are modules that it may require.
// The error is for a broken lesson or a cancelled context, never for the script.
func (l *Lesson) Check(ctx context.Context, files []sim.Source, options Options) (*Result, error) {
	if len(files) == 0 {
		return nil, errors.New("there is no script to check")
	}
	tests, err := l.tests()
	if err != nil {
		return nil, err
	}
	file, err := l.open(files)
	if err != nil {
		return nil, err
	}

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	world := worldOf(options.Sandbox)
	deadline := time.Now().Add(maxWork)
	world.Working = func() {
		began := time.Now()
		if began.After(deadline) {
			stop(errTooSlow)
		} else if options.Working != nil {
			options.Working()
			deadline = deadline.Add(time.Since(began))
		}
	}
	cases := make([]scenario.Case, len(tests))
	for i, test := range tests {
		cases[i] = scenario.Case{File: file, Test: test, Options: scenario.Options{World: world, Seeds: Seeds, KeepFaults: true}}
	}
	result := &Result{Tests: len(tests)}
	_, err = scenario.Search{Workers: 1, OnResult: func(r *scenario.Result) {
		switch {
		case ctx.Err() != nil:
		case r.Failure == nil:
			result.TestsPassed++
		default:
			l.explain(result, r, files[0].Name)
			stop(errDecided)
		}
	}}.Run(ctx, cases)

	switch {
	case result.TestsPassed == len(tests):
		result.Passed, result.Message = true, fmt.Sprintf("Every test passed, under %d seeds.", Seeds)
	case errors.Is(err, errTooSlow):
		result.Test, result.Label = tests[result.TestsPassed], tooSlow
		result.Message = "Your script does so much work that the check gave up. Look for a loop that hardly waits."
	case !errors.Is(err, errDecided):
		return nil, err
	}
	return result, nil
}

func worldOf(pool *sandbox.Pool) sim.Config {
	world := sim.DefaultConfig()
	world.Sandbox, world.Fuel, world.InstantSteps = pool, fuel, instantSteps
	if pool != nil {
		world.Memory = guestMemory
	}
	return world
}

// open loads the scenario so that it will start the learner's script for the
// solution. A scenario is read at once and its games later, so the files are
// changed in between: neither side can require the other.
func (l *Lesson) open(files []sim.Source) (*scenario.File, error) {
	texts := maps.Clone(l.support)
	texts[l.path(scenarioFile)] = l.scenario
	visible := &struct{ fs.FS }{project.InMemory(texts).FS}
	file, err := scenario.Load(project.Loader{FS: visible}, l.path(scenarioFile))

	texts = maps.Clone(l.support)
	for i, f := range files {
		if i == 0 {
			texts[l.path(solutionFile)] = f.Text
		} else if name := l.path(f.Name); texts[name] == "" && name != l.path(solutionFile) && strings.HasPrefix(name, l.folder+"/") {
			texts[name] = f.Text
		}
	}
	visible.FS = project.InMemory(texts).FS
	return file, err
}

// declaredTests runs the top level of the scenario, which is the instructor's own code.
func (l *Lesson) declaredTests() ([]string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	file, err := l.open([]sim.Source{{Text: l.Solution}})
	if err != nil {
		return nil, err
	}
	cases, err := file.Cases(ctx, scenario.Options{World: worldOf(nil)})
	if err != nil {
		return nil, err
	}
	if cases[0].Test == "" {
		results, err := scenario.Search{Workers: 1}.Run(ctx, cases)
		if err != nil {
			return nil, err
		}
		f := results[0].Failure
		return nil, fmt.Errorf("%s:%d: %s", f.File, f.Line, f.Message)
	}
	names := make([]string, len(cases))
	for i, c := range cases {
		names[i] = c.Test
	}
	return names, nil
}
