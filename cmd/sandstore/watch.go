package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// watchEvery is how often the files are looked at. Polling, unlike notification,
// sees an editor's save by renaming, and works on shared folders.
const watchEvery = 250 * time.Millisecond

// keepWatching runs a round now and after every change, until Ctrl+C.
func (t *testCommand) keepWatching(paths []string) {
	ctx, stderr := t.cmd.Context(), t.cmd.ErrOrStderr()
	for ctx.Err() == nil {
		began := time.Now()
		if err := t.round(paths); ctx.Err() != nil {
			return
		} else if err != nil && !errors.As(err, new(exitStatus)) {
			_, _ = fmt.Fprintln(stderr, "sandstore:", err)
		}
		_, _ = fmt.Fprintln(stderr, "Watching for changes; Ctrl+C stops.")
		before, savedMeanwhile := t.fingerprint(paths, began)
		for changed := savedMeanwhile; !changed; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(watchEvery):
			}
			now, _ := t.fingerprint(paths, began)
			changed = now != before
		}
		_, _ = fmt.Fprintln(stderr)
	}
}

// fingerprint describes the scenarios and all that they have read, and reports
// whether one of those files was saved since a time.
func (t *testCommand) fingerprint(paths []string, since time.Time) (state string, saved bool) {
	names, _ := findScenarios(paths) // the round has reported the error
	for _, scenario := range slices.Clone(names) {
		names = append(names, t.options.find(scenario))
	}
	for _, file := range t.files {
		names = append(names, file.Files()...)
	}
	var b strings.Builder
	for _, name := range names {
		if info, err := os.Stat(name); err == nil {
			at := info.ModTime()
			fmt.Fprintln(&b, name, info.Size(), at.UnixNano())
			saved = saved || !info.IsDir() && at.After(since) && at.Before(time.Now())
		}
	}
	return b.String(), saved
}
