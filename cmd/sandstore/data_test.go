package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAKilledBatchGoesOnWithoutApplyingAnythingTwice(t *testing.T) {
	const keys = 200
	dir := t.TempDir()
	data, script := filepath.Join(dir, "game.db"), filepath.Join(dir, "add.luau")
	if err := os.WriteFile(script, []byte("return function(n, item) print(item.Key) return n + 1 end"), 0o644); err != nil {
		t.Fatal(err)
	}
	var lines strings.Builder
	for i := range keys {
		fmt.Fprintf(&lines, `{"name":"P","key":"%03d","value":0}`+"\n", i)
	}
	if r := sandstore(t.Context(), lines.String(), "data", "import", "-", "--data", data); r.status != 0 {
		t.Fatal(r)
	}
	done := func() int {
		return strings.Count(sandstore(t.Context(), "", "data", "export", "--data", data).stdout, `"value":1,`)
	}

	batch := []string{"data", "batch", script, "--store", "P", "--data", data}
	slow := exec.CommandContext(t.Context(), "sandstore", append(batch, "--rate", "3000")...)
	printed, err := slow.StderrPipe()
	if err != nil || slow.Start() != nil {
		t.Fatal("cannot start", err)
	}
	for line := bufio.NewScanner(printed); line.Scan() && line.Text() != "020"; {
		continue
	}
	_ = slow.Process.Kill()
	_ = slow.Wait() // it was killed
	if n := done(); n == 0 || n == keys {
		t.Fatalf("%d keys were done at the kill", n)
	}
	if r := sandstore(t.Context(), "", batch...); r.status != 0 || !strings.HasPrefix(r.stdout, "200 changed") || done() != keys {
		t.Errorf("%d keys hold 1 after %v", done(), r)
	}
}
