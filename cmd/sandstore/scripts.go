package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/project"
)

// loadGame reads the scripts, folders and projects that paths name, and writes
// the loader's warnings. A game in which nothing would start is an error.
func loadGame(cmd *cobra.Command, paths []string) (*project.Project, error) {
	game, err := loadUntilCancelled(cmd.Context(), project.Loader{Stdin: cmd.InOrStdin()}, paths)
	if err != nil {
		return nil, err
	}
	for _, warning := range game.Warnings {
		_, _ = fmt.Fprintln(cmd.ErrOrStderr(), "warning:", warning)
	}
	if len(game.Scripts) == 0 {
		return nil, fmt.Errorf("%s holds no script that a server would start; add the path of one, such as a test runner", strings.Join(paths, ", "))
	}
	return game, nil
}

// loadUntilCancelled gives up on Ctrl+C, which does not end a read of the terminal.
func loadUntilCancelled(ctx context.Context, from project.Loader, paths []string) (*project.Project, error) {
	var game *project.Project
	done := make(chan error, 1)
	go func() {
		var err error
		game, err = from.Load(paths...)
		done <- err
	}()
	select {
	case err := <-done:
		return game, err
	case <-ctx.Done():
		return nil, exitStatus(statusInterrupted)
	}
}

// startingSources returns the scripts whose leading comments may hold settings.
func startingSources(game *project.Project) []sim.Source {
	sources := make([]sim.Source, len(game.Scripts))
	for i, script := range game.Scripts {
		sources[i] = sim.Source{Name: script.File, Text: script.Source}
	}
	return sources
}
