package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

func TestServeFollowsCommentsAndStopsOnInterrupt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Go cannot send an interrupt on Windows")
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	server := exec.CommandContext(ctx, "sandstore", "serve", "--listen", "localhost:0")
	stdout, err := server.StdoutPipe()
	must(err)
	must(server.Start())
	line, err := bufio.NewReader(stdout).ReadString('\n')
	must(err)
	address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(line)
	if address == "" {
		t.Fatalf("no address in %q", line)
	}
	if second := sandstore(ctx, "", "serve", "--listen", address); second.status != statusUsage || !strings.Contains(second.stderr, "in use") {
		t.Errorf("a second server got %+v", second)
	}

	conn, _, err := websocket.Dial(ctx, "ws://"+address+"/socket", nil)
	must(err)
	defer func() { _ = conn.CloseNow() }()
	must(wsjson.Write(ctx, conn, map[string]string{"do": "join"}))
	for _, c := range []struct{ comment, want string }{
		{"servers=many", "script:1: servers must be"},
		{"servers=9", "at most 8 servers"},
		{"limits=off fuel=1", "ignores these settings: limits, fuel"},
		{"servers=2 for=9000d", "server 2"},
	} {
		source := "-- sandstore: " + c.comment + "\nprint('up') while true do task.wait() end"
		must(wsjson.Write(ctx, conn, map[string]string{"do": "run", "source": source}))
		for message := []byte(nil); !strings.Contains(string(message), c.want); {
			if _, message, err = conn.Read(ctx); err != nil {
				t.Fatalf("%s never gave %q: %v", c.comment, c.want, err)
			}
		}
	}

	must(server.Process.Signal(os.Interrupt)) // with a page open and a script running
	must(server.Wait())
}
