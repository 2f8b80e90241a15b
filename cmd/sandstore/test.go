package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandstore/sandstore/runtime/sandbox"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/project"
	"github.com/sandstore/sandstore/sim/scenario"
)

// testCommand is "sandstore test", with the flags that are not settings.
type testCommand struct {
	cmd                   *cobra.Command
	options               *options
	pattern, shard, junit string
	watch                 bool

	match  *regexp.Regexp
	search scenario.Search
	files  []*scenario.File // of the latest round
}

func newTestCommand() *cobra.Command {
	t := &testCommand{cmd: &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run the scenarios named *.scenario.luau, under many seeds",
		Long: `Run the tests of the scenarios named *.scenario.luau.

A PATH is a scenario, or a folder to search; the default is the working folder.
Each test gets a new universe under each seed, and stops at its lowest failing
seed. A failure shows the faults that it needs, a timeline of the keys involved,
and the command that replays it.

Settings can also stand in sandstore.toml, or in a scenario's leading comments
as "-- sandstore: seeds=200 faults=chaos".`,
		Example: `  sandstore test
  sandstore test tests/trade.scenario.luau --seeds 1000 --faults chaos
  sandstore test --shard 2/4 --junit report.xml`,
	}}
	flags := t.cmd.Flags()
	flags.StringVar(&t.pattern, "run", "", "run only the tests whose names match this regular expression, `PATTERN`")
	flags.StringVar(&t.shard, "shard", "1/1", "run only part `I/N` of the tests and seeds")
	flags.StringVar(&t.junit, "junit", "", "write a JUnit XML report to this `FILE`")
	flags.BoolVar(&t.watch, "watch", false, "run again whenever a file that was read changes")
	t.options = addOptions(t.cmd, "seeds", "seed", "faults", "only_faults", "strict", "sandbox", "for", "start", "latency", "limits",
		"other_users", "studio", "api_access", "fuel", "instant_steps", "memory", "store_memory", "sandbox_memory")
	flags.Lookup("for").Usage = "most virtual time for one test (default: until it seems to wait for ever)"
	t.cmd.RunE = func(_ *cobra.Command, paths []string) error { return t.run(paths) }
	return t.cmd
}

func newTypesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "types",
		Short:   `Print the types of require("@sandstore"), for luau-lsp`,
		Example: "  sandstore types > sandstore.luau",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), scenario.Types)
			return err
		},
	}
}

func (t *testCommand) run(paths []string) (err error) {
	if t.match, err = regexp.Compile(t.pattern); err != nil {
		return fmt.Errorf("--run must be a regular expression: %w", err)
	}
	s := &t.search
	_, err = fmt.Sscanf(t.shard+"\n", "%d/%d\n", &s.Shard, &s.Shards)
	if s.Shard--; err != nil || s.Shard < 0 || s.Shard >= s.Shards {
		return fmt.Errorf("--shard must be I/N with I from 1 to N, as in 2/4, not %q", t.shard)
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if t.watch {
		t.keepWatching(paths)
	} else {
		err = t.round(paths)
	}
	if t.cmd.Context().Err() != nil {
		return exitStatus(statusInterrupted)
	}
	return err
}

// round runs every test once.
func (t *testCommand) round(paths []string) error {
	ctx := t.cmd.Context()
	names, err := findScenarios(paths)
	if err != nil {
		return err
	}
	t.files = nil
	var cases []scenario.Case
	for _, name := range names {
		found, err := t.load(ctx, name)
		if err != nil {
			return err
		}
		if pool := found[0].World.Sandbox; pool != nil {
			defer pool.Close()
		}
		cases = append(cases, slices.DeleteFunc(found, func(c scenario.Case) bool { return c.Test != "" && !t.match.MatchString(c.Test) })...)
	}
	if len(cases) == 0 {
		return fmt.Errorf("no test's name matches --run %q", t.pattern)
	}

	out := newTestOutput(t)
	t.search.OnProgress, t.search.OnResult = out.progress, out.result
	results, err := t.search.Run(ctx, cases)
	failed := out.finish(results, err == nil)
	if err == nil && t.junit != "" {
		err = writeJUnit(t.junit, results, t.replay)
	}
	if err = errors.Join(err, out.Flush()); err == nil && failed {
		return exitStatus(statusFailed)
	}
	return err
}

func (t *testCommand) load(ctx context.Context, name string) ([]scenario.Case, error) {
	file, err := scenario.Load(project.Loader{}, name)
	if t.files = append(t.files, file); err != nil {
		return nil, err
	}
	s, err := t.options.resolve(name, []sim.Source{{Name: name, Text: file.Source}})
	if err != nil {
		return nil, err
	}
	options := scenario.Options{World: s.World, Seeds: s.Seeds, Strict: s.Strict, Silence: s.Silence}
	if s.ForGiven {
		options.For = s.Job.For
	}
	// One seed is a replay, unless the command line also asks for more.
	if t.cmd.Flags().Changed("seed") && !t.cmd.Flags().Changed("seeds") {
		options.Seeds = 1
	}
	if s.Sandbox {
		options.World.Sandbox = sandbox.NewPool(0, s.SandboxMemory)
	}
	return file.Cases(ctx, options)
}

// packageFolders hold other people's code, whose scenarios are not the user's.
var packageFolders = []string{"node_modules", "Packages", "ServerPackages", "DevPackages"}

func findScenarios(paths []string) ([]string, error) {
	var found []string
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", root, errors.Unwrap(err))
		} else if !info.IsDir() {
			found = append(found, filepath.Clean(root))
			continue
		}
		before := len(found)
		err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || path == "." {
				return err
			}
			switch name := entry.Name(); {
			case entry.IsDir() && (name[0] == '.' || slices.Contains(packageFolders, name)):
				return fs.SkipDir
			case !entry.IsDir() && name[0] != '.' && (strings.HasSuffix(name, ".scenario.luau") || strings.HasSuffix(name, ".scenario.lua")):
				found = append(found, filepath.Join(root, path))
			}
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("cannot search %s: %w", root, err)
		} else if len(found) == before {
			return nil, fmt.Errorf("%s holds no file named *.scenario.luau", root)
		}
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}
