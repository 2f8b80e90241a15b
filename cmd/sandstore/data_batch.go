package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/mattn/go-isatty"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/ops"
	"github.com/sandstore/sandstore/sim/ops/batch"
	"github.com/sandstore/sandstore/sim/project"
	"github.com/sandstore/sandstore/sim/report"
	"github.com/sandstore/sandstore/stores/wire"
)

func dataBatch(d *dataCommand) {
	d.define("batch SCRIPT", "Apply a Luau function to every key, or store, under a prefix", writes, 1, 1)
	d.Long = `Apply a Luau function to every key, or every store, under a prefix.

SCRIPT returns the function. As in UpdateAsync, it returns the new value, or nil
to leave the key as it is. item:Remove() removes the key.

    return function(value, item)
        value.Gems = value.Gems or 0
        return value
    end

Run the same command again to go on after an interruption, or to retry the keys
that failed. No key is changed twice.`
	d.Example = `  sandstore data batch migrate.luau --store PlayerData --prefix User_ --dry-run
  sandstore data batch cleanup.luau --stores --prefix Test_`
	config := batch.Config{Backoff: time.Second}
	job, flags := &config.Job, d.Flags()
	flags.StringVar((*string)(&job.Name), "store", "", "process the keys of the store of this `NAME`")
	flags.TextVar(&job.Kind, "kind", job.Kind, "its `KIND`: standard or ordered")
	d.scopeFlag(&job.Place)
	flags.BoolVar(&job.AllScopes, "all-scopes", false, "in all its scopes; keys and the prefix then read scope/key")
	flags.BoolVar(&job.Stores, "stores", false, "process standard stores rather than keys")
	d.prefixFlag(&job.Prefix, "keys or stores")
	d.dryRunFlag()
	flags.IntVar(&config.Rate, "rate", 0, "at most `N` keys a minute (default half of a server's quota; no limit in a file)")
	flags.IntVar(&config.Retries, "retries", 6, "try a key `N` more times after a conflict, throttling or a lost answer")
	flags.IntVar(&config.MaxFailures, "max-failures", 100, "stop once `N` keys have failed")
	flags.StringVar((*string)(&job.Script), "job", "", "keep the progress under this `NAME` (default the script's file name)")
	flags.BoolVar(&config.Again, "again", false, "forget the progress, and process every key once more")
	d.work = func(args []string) (*answer, error) {
		switch {
		case job.Stores == (job.Name != ""), job.Stores && (job.Place != ops.Place{} || job.AllScopes):
			return nil, errors.New("give either --store NAME, for its keys, or --stores")
		case config.Rate < 0 || config.Retries < 0:
			return nil, errors.New("--rate and --retries cannot be negative")
		case config.MaxFailures < 1 || config.MaxFailures > ops.MaxFailures:
			return nil, fmt.Errorf("--max-failures must be from 1 to %d", ops.MaxFailures)
		}
		job.Script, config.DryRun = cmp.Or(job.Script, ops.Text(filepath.Base(args[0]))), d.dryRun
		return d.runBatch(args[0], config)
	}
}

func (d *dataCommand) runBatch(script string, config batch.Config) (*answer, error) {
	text, err := project.ReadText(script)
	if err != nil {
		return nil, err
	}
	usage, err := ops.Do(d.Context(), d.target, ops.Usage{})
	if err != nil {
		return nil, err
	}
	bar, world := newProgressBar(d.ErrOrStderr()), d.settings.World
	defer bar.clear()
	world.Start = wire.Time(usage.Clock)
	function, err := batch.Load(sim.Source{Name: script, Text: text}, world, bar.say)
	if err != nil {
		bar.say(err.Error())
		return &answer{failed: exitStatus(statusFailed)}, nil
	}
	var before ops.Progress
	config.OnStart = func(work ops.Work, rate int) {
		before = work.Progress
		bar.start(len(work.Keys))
		if done := before.Changed + before.Removed + before.Unchanged; done > 0 && len(work.Keys) > 0 {
			bar.say(fmt.Sprintf("Going on after the %d that are done.", done))
		}
		if rate > 0 && len(work.Keys) > 0 {
			bar.say(fmt.Sprintf("%d to do, at %d a minute.", len(work.Keys), rate))
		}
	}
	config.OnKey = func(outcome batch.Outcome) {
		if d.dryRun && outcome.Action != ops.Keep {
			bar.clear()
			a := &answer{result: outcome}
			a.line("%s %s", outcome.Action, outcome.Key)
			a.differences("  ", outcome.Differences)
			_ = a.write(d) // the summary's write fails too
		}
		bar.advance()
	}
	progress, err := batch.Run(d.Context(), d.target, function, config)
	if !bar.started {
		return nil, err
	}
	return summarizeBatch(config, progress, before.Finished && bar.total == 0, err), nil
}

func summarizeBatch(config batch.Config, p ops.Progress, doneBefore bool, err error) *answer {
	a := &answer{result: p}
	for _, failure := range p.Failed {
		a.line("failed %s: %s", failure.Key, failure.Error)
		a.failed = exitStatus(statusFailed)
	}
	a.line("%s%d changed, %d removed, %d unchanged, %d failed.", onlyIf(config.DryRun, "Dry run: "), p.Changed, p.Removed, p.Unchanged, len(p.Failed))
	switch {
	case errors.Is(err, context.Canceled):
		a.line("Interrupted.")
		a.failed = exitStatus(statusInterrupted)
	case errors.Is(err, batch.ErrTooManyFailures):
		a.line("Stopped at --max-failures.")
	case err != nil:
		a.failed = errors.New(escape(err.Error()))
	case doneBefore:
		a.line("This job had finished before, so nothing was done now; --again applies it once more.")
	}
	if a.failed != nil && !config.DryRun {
		a.line("Run the same command%s to retry what failed, and to go on.", onlyIf(config.Again, " without --again"))
	}
	return a
}

// progressBar keeps one line of a terminal up to date. Elsewhere it draws nothing.
type progressBar struct {
	out               io.Writer
	terminal, started bool
	done, total       int
	began, drawn      time.Time
	width             int // of the line that shows
}

func newProgressBar(out io.Writer) *progressBar {
	file, ok := out.(*os.File)
	return &progressBar{out: out, terminal: ok && isatty.IsTerminal(file.Fd())}
}

func (b *progressBar) start(total int) { b.started, b.total, b.began = true, total, time.Now() }

func (b *progressBar) advance() {
	const cells = 30
	if b.done++; !b.terminal || time.Since(b.drawn) < 100*time.Millisecond {
		return
	}
	left := time.Since(b.began) / time.Duration(b.done) * time.Duration(b.total-b.done)
	line := fmt.Sprintf("[%-*s] %d/%d, %s left", cells, strings.Repeat("#", cells*b.done/b.total), b.done, b.total, report.Duration(left.Round(time.Second)))
	_, _ = fmt.Fprintf(b.out, "\r%-*s", b.width, line) // a bar is not worth an error
	b.drawn, b.width = time.Now(), len(line)
}

func (b *progressBar) clear() {
	if b.width > 0 {
		_, _ = fmt.Fprintf(b.out, "\r%*s\r", b.width, "")
		b.width = 0
	}
}

// say writes text above the bar.
func (b *progressBar) say(text string) {
	b.clear()
	for line := range strings.SplitSeq(text, "\n") {
		_, _ = fmt.Fprintln(b.out, escape(line))
	}
}
