package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// served is a "sandstore serve" with a page open in its main room.
type served struct {
	t       *testing.T
	ctx     context.Context
	process *exec.Cmd
	address string
	conn    *websocket.Conn
}

func (s *served) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func startServe(t *testing.T, args ...string) *served {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	s := &served{t: t, ctx: ctx, process: exec.CommandContext(ctx, "sandstore", append([]string{"serve", "--listen", "localhost:0"}, args...)...)}
	stdout, err := s.process.StdoutPipe()
	s.must(err)
	s.must(s.process.Start())
	line, err := bufio.NewReader(stdout).ReadString('\n')
	s.must(err)
	link := regexp.MustCompile(`(127\.0\.0\.1:\d+)/\?room=(\w+)`).FindStringSubmatch(line)
	if link == nil {
		t.Fatalf("no link in %q", line)
	}
	s.address = link[1]
	s.conn, _, err = websocket.Dial(ctx, "ws://"+s.address+"/socket", nil)
	s.must(err)
	t.Cleanup(func() { _ = s.conn.CloseNow() })
	s.conn.SetReadLimit(-1)
	s.must(wsjson.Write(ctx, s.conn, map[string]string{"do": "join", "room": link[2]}))
	return s
}

// await reads until a message holds some words.
func (s *served) await(words string) {
	s.t.Helper()
	for {
		_, message, err := s.conn.Read(s.ctx)
		if err != nil {
			s.t.Fatalf("%q never came: %v", words, err)
		}
		if strings.Contains(string(message), words) {
			return
		}
	}
}

func TestServeFollowsCommentsAndStopsOnInterrupt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Go cannot send an interrupt on Windows")
	}
	s := startServe(t)
	if second := sandstore(s.ctx, "", "serve", "--listen", s.address); second.status != statusUsage || !strings.Contains(second.stderr, "in use") {
		t.Errorf("a second server got %+v", second)
	}
	const source = `
		local service = game:GetService("DataStoreService")
		local began = os.clock()
		local _, problem = pcall(function() service:GetDataStore("S"):SetAsync("key", 1) end)
		print(problem or "took " .. math.round(os.clock() - began), os.date("!in %Y"))
		while true do task.wait() end`
	for _, c := range []struct{ comment, want string }{
		{"servers=many", "main.server.luau:1: servers must be"},
		{"servers=9", "at most 8 servers"},
		{"data=other.db json=on", "ignores these settings: data, json"},
		{"latency=7s start=2031-01-01T00:00:00Z", "took 7 in 2031"},
		{"studio=on api_access=off", "API access"},
		{"for=3s", "Stopped after 3s"},
		{"servers=2 for=9000d", "Server 2"},
	} {
		files := []map[string]string{{"name": "main.server.luau", "text": "-- sandstore: " + c.comment + source}}
		s.must(wsjson.Write(s.ctx, s.conn, map[string]any{"do": "run", "files": files}))
		s.await(c.want)
	}
	s.must(s.process.Process.Signal(os.Interrupt)) // with a page open and a script running
	s.must(s.process.Wait())
}

func TestServeRerunsAProjectAndAKillLosesNothingShown(t *testing.T) {
	folder := t.TempDir()
	data := filepath.Join(folder, "game.db")
	save := func(name, text string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const count = `print(require("./Label") .. game:GetService("DataStoreService"):GetDataStore("S"):IncrementAsync("runs"))`
	save("main.server.luau", count)
	save("Label.luau", `return "run "`)
	s := startServe(t, folder, "--data", data)
	s.await("run 1")
	save("Label.luau", `return "again "`)
	s.await("again 2")
	save("sandstore.toml", "servers = 0")
	s.await("was not reloaded")
	save("sandstore.toml", "")
	s.await("again 3")
	s.must(s.process.Process.Kill())
	_ = s.process.Wait() // it was killed

	if after := sandstore(t.Context(), "", "run", folder, "--data", data); after.stdout != "again 4\n" {
		t.Errorf("the next run gave %+v", after)
	}
}
