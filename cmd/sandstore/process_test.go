package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

// process is a "sandstore run" that is under way.
type process struct {
	*exec.Cmd
	stdout *bufio.Reader
	stderr bytes.Buffer
}

func start(t *testing.T, script string, flags ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.CommandContext(t.Context(), "sandstore", append([]string{"run", "-"}, flags...)...)}
	p.Stdin, p.Stderr = strings.NewReader(script), &p.stderr
	pipe, err := p.StdoutPipe()
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	p.stdout = bufio.NewReader(pipe)
	return p
}

// awaitOutput returns once the process has written something.
func (p *process) awaitOutput(t *testing.T) {
	t.Helper()
	if _, err := p.stdout.Peek(1); err != nil {
		t.Fatalf("no output (%v): %s", p.Wait(), &p.stderr)
	}
}

func (p *process) finish(t *testing.T) result {
	stdout, err := io.ReadAll(p.stdout)
	if err != nil {
		t.Error(err)
	}
	if err := p.Wait(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Error(err)
	}
	return result{string(stdout), p.stderr.String(), p.ProcessState.ExitCode()}
}

func TestInterruptShutsDownAndKeepsTheData(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Go cannot send an interrupt on Windows")
	}
	const prelude = `local store = game:GetService("DataStoreService"):GetDataStore("S")` + "\n"
	const script = prelude + `
		game:BindToClose(function() task.wait(20) store:SetAsync("k", "saved") print("closed") end)
		print("ready")
		while true do task.wait(1) end`
	for _, speed := range []string{"1", "max"} {
		data := filepath.Join(t.TempDir(), "data.db")
		p := start(t, script, "--speed", speed, "--for=30000d", "--data", data)
		p.awaitOutput(t)
		if second := sandstore(t.Context(), "", "run", "-", "--data", data); second.status != statusUsage || !strings.Contains(second.stderr, "in use") {
			t.Errorf("a second process got %+v", second)
		}
		if err := p.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		if got := p.finish(t); got.stdout != "ready\nclosed\n" || got.status != statusInterrupted || !strings.Contains(got.stderr, "Interrupted") {
			t.Errorf("at speed %s: %+v", speed, got)
		}
		if got := sandstore(t.Context(), prelude+`print((store:GetAsync("k")))`, "run", "-", "--data", data); got.stdout != "saved\n" {
			t.Errorf("the next run got %+v", got)
		}
	}
}

// TestKillsLoseNoReportedWrite makes 5 kills, or $SANDSTORE_KILLS.
func TestKillsLoseNoReportedWrite(t *testing.T) {
	kills, err := strconv.Atoi(os.Getenv("SANDSTORE_KILLS"))
	if err != nil {
		kills = 5
	}
	// Write n goes to key n % 500 of three structures, and is printed afterwards.
	const prelude = `-- sandstore: limits=off latency=1ms for=1d
		local standard = game:GetService("DataStoreService"):GetDataStore("S")
		local ordered = game:GetService("DataStoreService"):GetOrderedDataStore("O")
		local map = game:GetService("MemoryStoreService"):GetHashMap("M")
	`
	const writer = prelude + `for n = %d, math.huge do
		local key = tostring(n %% 500)
		standard:SetAsync(key, n) ordered:SetAsync(key, n) map:SetAsync(key, n, 3888000)
		print(n)
	end`
	const checker = prelude + `local first, last = %d, %d
	for n = math.max(first, last - 499), last do
		for _, store in { standard, ordered, map } do
			local kept = store:GetAsync(tostring(n %% 500))
			assert(kept and kept >= n, "write " .. n .. " was lost")
		end
	end`
	data := filepath.Join(t.TempDir(), "data.db")
	moments := rand.New(rand.NewPCG(1, 1))
	since, reported := 1, 0 // the writes of the latest run that reported any
	for kill := range kills {
		// Far above what an earlier run wrote unreported, which could hide a loss.
		first := (kill + 1) * 10_000_000
		p := start(t, fmt.Sprintf(writer, first), "--data", data)
		if kill%4 != 0 { // every fourth kill may fall while the file is being made or opened
			p.awaitOutput(t)
		}
		timer := time.AfterFunc(time.Duration(moments.Int64N(int64(120*time.Millisecond))), func() { _ = p.Process.Kill() })
		got := p.finish(t)
		if timer.Stop() {
			t.Fatalf("the writer ended by itself: %s", got.stderr)
		}
		if lines := strings.Count(got.stdout, "\n"); lines > 0 {
			since, reported = first, first+lines-1
			if !strings.Contains(got.stdout, fmt.Sprintf("%d\n", reported)) {
				t.Fatalf("the writer did not count up to %d", reported)
			}
		}
		if check := sandstore(t.Context(), fmt.Sprintf(checker, since, reported), "run", "-", "--data", data); check.status != 0 {
			t.Fatalf("after kill %d: %s", kill+1, check.stderr)
		}
	}
	if kills > 1 && reported == 0 {
		t.Error("no write was reported")
	}
}

func TestInterruptWhileWaitingForStandardInput(t *testing.T) {
	terminal, keyboard := io.Pipe()
	defer func() { _ = keyboard.Close() }()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if status := execute(ctx, []string{"run", "-"}, terminal, io.Discard, io.Discard); status != statusInterrupted {
		t.Errorf("exit status %d", status)
	}
}
