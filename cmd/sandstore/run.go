package main

import (
	"errors"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sandstore/sandstore/cmd/sandstore/internal/settings"
	"github.com/sandstore/sandstore/runtime/sandbox"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/findings"
	"github.com/sandstore/sandstore/sim/ops/monitor"
	"github.com/sandstore/sandstore/sim/report"
	"github.com/sandstore/sandstore/stores/disk"
	"github.com/sandstore/sandstore/stores/wire"
)

func newRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run PATH...",
		Short: "Run scripts on game servers, on a virtual clock",
		Long: `Run scripts on game servers, on a virtual clock.

A PATH is a script, a folder, a Rojo project, or - for standard input. The run
ends when nothing is pending, or at --for.

Each flag can also stand in sandstore.toml, or in a script's leading comments
as "-- sandstore: for=32d servers=2". Flags beat the comment, and the comment
beats the file.`,
		Example: `  sandstore run save.luau
  sandstore run src/server --servers 3 --players 20 --for 2d
  sandstore run save.luau --data game.db`,
	}
	options := addOptions(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			return errors.New(`name a script, a folder, or - for standard input; see "sandstore run --help"`)
		}
		game, err := loadGame(cmd, paths)
		if err != nil {
			return err
		}
		s, err := options.resolve(paths[0], startingSources(game))
		if err != nil {
			return err
		}
		s.Job.Root = game.Root
		return run(cmd, s)
	}
	return cmd
}

func run(cmd *cobra.Command, s *settings.Settings) (err error) {
	var out output
	var world *sim.World
	config := s.World
	config.Checkpoint = out.release
	if s.Sandbox {
		config.Sandbox = sandbox.NewPool(0, s.SandboxMemory)
		defer config.Sandbox.Close()
	}
	if s.Data != "" {
		var file *disk.File
		if file, err = disk.Open(s.Data, config.Limits); err != nil {
			return err
		}
		defer func() {
			if closeErr := file.Close(); closeErr != nil && (err == nil || errors.As(err, new(exitStatus))) {
				err = closeErr
			}
		}()
		if clock, saved := file.Clock(); saved && (!s.StartGiven || clock > config.Start) {
			config.Start = clock
		}
		config.Universe = file.Universe()
		out.commit = func() error { return file.Commit(world.Now()) }
	}

	stdout, stderr := out.stream(cmd.OutOrStdout()), out.stream(cmd.ErrOrStderr())
	config.OnEvent = report.NewText(stdout, stderr, s.Job).Event
	lines := report.NewJSON(stdout)
	if s.JSON {
		diagnostics := report.NewText(io.Discard, stderr, s.Job)
		config.UsageEvery = time.Minute
		config.OnEvent = func(e *sim.Event) {
			lines.Event(e)
			diagnostics.Event(e)
		}
	}

	checker, show := findings.New(findings.Config{Limits: &config.Limits, Silence: s.Silence}), config.OnEvent
	checker.AddProgram(s.Job.Root)
	var watcher *monitor.Monitor
	config.OnEvent = func(e *sim.Event) {
		show(e)
		checker.Observe(e)
		watcher.Observe(e)
	}

	world = sim.New(config)
	watcher = monitor.New(world.Universe(), s.Alerts)
	summary, err := world.Run(cmd.Context(), s.Job)
	if err != nil {
		return err
	}
	found, forecast := checker.Finish(summary.Ending == sim.Idle), checker.Forecast(summary)
	alerts := watcher.Alerts(summary.End)
	if s.JSON {
		for _, alert := range alerts {
			lines.Note("alert", wire.TimeOf(alert.Time), alert)
		}
		for _, finding := range found {
			lines.Note("finding", finding.Time, finding)
		}
		if forecast != nil {
			lines.Note("forecast", summary.End, forecast)
		}
		lines.Summary(summary)
	}
	// release has the errors of these writes.
	_ = findings.Write(stderr, found)
	_, _ = io.WriteString(stderr, report.Summary(summary))
	for _, alert := range alerts {
		_, _ = io.WriteString(stderr, alert.String()+"\n")
	}
	if s.Forecast {
		_ = forecast.Write(stderr)
	} else if headline := forecast.Headline(); headline != "" {
		_, _ = io.WriteString(stderr, strings.TrimSpace(headline)+"\n")
	}
	switch err := out.release(); {
	case err != nil:
		return err
	case summary.Errors > 0, s.Strict && len(found) > 0:
		return exitStatus(statusFailed)
	case summary.Ending == sim.Interrupted:
		return exitStatus(statusInterrupted)
	}
	return nil
}
