package room

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/course"
)

// checksAtOnce bounds the guests that checks hold. The others wait in order.
const checksAtOnce = 8

// Check tries files against a lesson, and touches nothing in the room. A room has
// one check under way at most, which shares the processors as a run does.
func (r *Room) Check(ctx context.Context, lesson *course.Lesson, files []File) (*course.Result, error) {
	h := r.keeper.house
	if err := h.config.Limits.CheckFiles(files); err != nil {
		return nil, err
	}
	if !r.checking.CompareAndSwap(false, true) {
		return nil, errors.New("your last check is still under way")
	}
	defer r.checking.Store(false)
	select {
	case h.checks <- struct{}{}:
		defer func() { <-h.checks }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	turn := share{turns: h.turns}
	defer turn.mayRest()
	return lesson.Check(ctx, scriptFirst(files), course.Options{Sandbox: h.guests, Working: func() { turn.worked(ctx) }})
}

// scriptFirst puts the lesson's script before the modules, whatever the order of the tabs.
func scriptFirst(files []File) []sim.Source {
	sources := make([]sim.Source, len(files))
	for i, f := range files {
		sources[i] = sim.Source{Name: f.Name, Text: f.Text}
	}
	at := slices.IndexFunc(files, func(f File) bool { return f.Name == MainFile })
	if at < 0 {
		at = max(0, slices.IndexFunc(files, func(f File) bool { return strings.Contains(f.Name, ".server.") }))
	}
	sources[0], sources[at] = sources[at], sources[0]
	return sources
}
