package main

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// TestMain also puts the test binary on the PATH as "sandstore".
func TestMain(m *testing.M) {
	tuneCollector()
	testscript.Main(m, map[string]func(){"sandstore": main})
}

// TestCommandLine plays the scenarios in testdata.
func TestCommandLine(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			// These lead to the cache folder, without which each --sandbox compiles anew.
			for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
				env.Setenv(name, os.Getenv(name))
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "both": both, "resave": resave},
	})
}

// status N COMMAND… runs a command, and requires that exit status and no Go trace.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
	if strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("a Go trace was shown")
	}
}

// both N PATTERN ARGS… is status for "sandstore run ARGS…" on each host, and requires
// the pattern on standard error.
func both(ts *testscript.TestScript, _ bool, args []string) {
	for _, host := range []string{"--sandbox=false", "--sandbox"} {
		status(ts, false, append([]string{args[0], "sandstore", "run", host}, args[2:]...))
		if !regexp.MustCompile("(?m)" + args[1]).MatchString(ts.ReadFile("stderr")) {
			ts.Fatalf("no %q with %s", args[1], host)
		}
	}
}

// resave ENCODING FILE… saves files as Windows tools do: with CRLF and a byte order mark.
func resave(ts *testscript.TestScript, _ bool, args []string) {
	to := map[string]encoding.Encoding{
		"utf-8":    unicode.UTF8BOM,
		"utf-16le": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"utf-16be": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}[args[0]]
	for _, name := range args[1:] {
		text, err := to.NewEncoder().String(strings.ReplaceAll(ts.ReadFile(name), "\n", "\r\n"))
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(text), 0o644))
	}
}

// result is all that a command gave.
type result struct {
	stdout, stderr string
	status         int
}

func sandstore(ctx context.Context, stdin string, args ...string) result {
	var stdout, stderr bytes.Buffer
	status := execute(ctx, args, strings.NewReader(stdin), &stdout, &stderr)
	return result{stdout.String(), stderr.String(), status}
}
