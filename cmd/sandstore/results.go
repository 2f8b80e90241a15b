package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-isatty"

	"github.com/sandstore/sandstore/sim/findings"
	"github.com/sandstore/sandstore/sim/report"
	"github.com/sandstore/sandstore/sim/scenario"
)

// testOutput writes the results of one round. Standard output has no wall time
// in it, so that the same tests give the same bytes.
type testOutput struct {
	*bufio.Writer
	command  *testCommand
	terminal io.Writer // standard error, if it can show a progress bar
	began    time.Time
	drawn    time.Time
	bar      int // the width of what was drawn
}

func newTestOutput(t *testCommand) *testOutput {
	o := &testOutput{Writer: bufio.NewWriter(t.cmd.OutOrStdout()), command: t, began: time.Now(), drawn: time.Now()}
	if file, ok := t.cmd.ErrOrStderr().(*os.File); ok && isatty.IsTerminal(file.Fd()) {
		o.terminal = file
	}
	return o
}

// printf leaves its error for Flush.
func (o *testOutput) printf(format string, args ...any) { _, _ = fmt.Fprintf(o, format, args...) }

func (o *testOutput) progress(done, total int) {
	const width, every = 30, 100 * time.Millisecond
	if o.terminal == nil || time.Since(o.drawn) < every {
		return
	}
	filled := width * done / total
	o.draw(fmt.Sprintf("[%s%s] %d/%d", strings.Repeat("=", filled), strings.Repeat(" ", width-filled), done, total))
}

// draw replaces the progress bar with text.
func (o *testOutput) draw(text string) {
	if o.bar > 0 || text != "" {
		_, _ = fmt.Fprintf(o.terminal, "\r%-*s\r", o.bar, text) // the bar is only a comfort
		o.bar, o.drawn = len(text), time.Now()
	}
}

func (o *testOutput) result(r *scenario.Result) {
	o.draw("")
	title := filepath.ToSlash(r.File.Path) + ": " + testName(r)
	switch {
	case r.Failure != nil:
		o.printf("FAIL %s (seed %d)\n%s\n", title, r.Failure.Seed, indent(r.Failure.String()+"\nReplay: "+o.command.replay(r)))
	case r.Seeds > 1:
		o.printf("ok   %s (%s)\n", title, report.Count(r.Passed, "seed"))
	default:
		o.printf("ok   %s\n%s", title, indent(strings.Join(r.Output, "\n")))
	}
	_ = o.Flush() // the last one reports the error
}

func testName(r *scenario.Result) string {
	if r.Test == "" {
		return "(top level)"
	}
	return r.Test
}

func indent(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(strings.TrimRight("     "+line, " \n") + "\n")
	}
	return b.String()
}

// finish writes the warnings, the findings and the count, and reports whether a test failed.
func (o *testOutput) finish(results []*scenario.Result, complete bool) bool {
	o.draw("")
	stderr := o.command.cmd.ErrOrStderr()
	var warnings []string
	for _, file := range o.command.files {
		warnings = append(warnings, file.Warnings()...)
	}
	for _, warning := range slices.Compact(slices.Sorted(slices.Values(warnings))) {
		_, _ = fmt.Fprintln(stderr, "warning:", warning)
	}
	var all []*findings.Finding
	failed, runs := 0, 0
	for _, r := range results {
		if runs += r.Passed; r.Failure != nil {
			failed, runs = failed+1, runs+1
		}
		for _, f := range r.Findings {
			if !slices.ContainsFunc(all, func(g *findings.Finding) bool { return f.ID == g.ID && f.File == g.File && f.Line == g.Line }) {
				all = append(all, f)
			}
		}
	}
	_ = findings.Write(stderr, all)
	if !complete {
		o.printf("Stopped before the end: ")
	}
	o.printf("%d passed, %d failed, in %s.\n", len(results)-failed, failed, report.Count(runs, "run"))
	if o.terminal != nil && o.Flush() == nil {
		_, _ = fmt.Fprintf(o.terminal, "Took %s.\n", report.Duration(time.Since(o.began)))
	}
	return failed > 0
}

// replay returns the command that fails as r did, with the same report.
func (t *testCommand) replay(r *scenario.Result) string {
	words := []string{"sandstore", "test", filepath.ToSlash(r.File.Path)}
	if r.Test != "" {
		words = append(words, "--run", "^"+regexp.QuoteMeta(r.Test)+"$")
	}
	words = append(words, "--seed", fmt.Sprint(r.Failure.Seed))
	if t.options.file != "" {
		words = append(words, "--config", t.options.file)
	}
	for _, a := range t.options.flags {
		if a.Key == "start" {
			a.Value = r.World.Start.UTC().Format(time.RFC3339Nano) // it may have been "now"
		}
		if a.Key != "seed" && a.Key != "seeds" {
			words = append(words, a.Flag())
		}
	}
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// plainWord matches what a shell needs no quotes for.
var plainWord = regexp.MustCompile(`^[\w./=,:+-]+$`)
