package playground

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/sandstore/sandstore/examples"
	"github.com/sandstore/sandstore/web/playground/internal/room"
)

func TestPageLoadsOnlyItsOwnFiles(t *testing.T) {
	server := start(t)
	get := func(path string) string {
		response, err := server.Client().Get(server.URL + path)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		if policy := response.Header.Get("Content-Security-Policy"); err != nil || response.StatusCode != http.StatusOK || !strings.Contains(policy, "default-src 'none'") {
			t.Fatalf("%s: %v, %s, policy %q", path, err, response.Status, policy)
		}
		return string(body)
	}
	links := regexp.MustCompile(`(?:src|href)="([^"]*)"`).FindAllStringSubmatch(get("/"), -1)
	if len(links) == 0 {
		t.Error("the page loads nothing")
	}
	for _, link := range links {
		if !strings.HasPrefix(link[1], "/static/") {
			t.Fatalf("the page loads %s", link[1])
		}
		get(link[1])
	}
}

func TestSocketChecksHostAndOrigin(t *testing.T) {
	server := start(t)
	for _, options := range []*websocket.DialOptions{
		{HTTPHeader: http.Header{"Origin": {"http://other.test"}}},
		{HTTPHeader: http.Header{"Origin": {"http://other.test"}}, Host: "other.test"},
	} {
		if _, response, _ := websocket.Dial(t.Context(), server.URL+"/socket", options); response == nil || response.StatusCode != http.StatusForbidden {
			t.Errorf("%+v got %+v", options, response)
		}
	}
}

func TestRecipesFitTheLimitsAndCanRunAgain(t *testing.T) {
	c := join(t, start(t), "")
	for _, recipe := range examples.Recipes() {
		for range 2 {
			if c.run(recipe.Source); !c.shows("output", "Finished after") || c.shows("output", "stack traceback") {
				t.Errorf("%s: %s", recipe.Path, c.text("output"))
			}
		}
	}
}

func TestOutputHasVirtualTimeAndErrorsHaveTheirLine(t *testing.T) {
	c := join(t, start(t), "")
	c.run("\ufefftask.wait(3725)\r\nprint('later')\r\nerror('oops')")
	c.expect("output", "1:02:05.0", "S1 later", "main.server.luau:3: oops", "3 | error('oops')", "line 3")
	c.expect("clock", "2026-01-01 01:02:05 UTC")
	if len(c.marks) != 1 || c.marks[0].Line != 3 || c.marks[0].Severity != "error" {
		t.Errorf("the marks are %+v", c.marks)
	}
	if c.run("local = 1"); c.shows("output", "later") {
		t.Error("the output of the run before is still there")
	}
	c.expect("output", "main.server.luau:1:7:")
	if c.run("print(1)"); len(c.marks) > 0 {
		t.Errorf("the marks %+v are still there", c.marks)
	}
}

func TestFindingsLinkToTheirLine(t *testing.T) {
	c := join(t, start(t), "")
	c.run(prelude + "\nstore:SetAsync('k', 1)")
	c.expect("output", "no-pcall:", "Fix:", "line 2")
	if len(c.marks) != 1 || c.marks[0].Line != 2 || c.marks[0].Severity != "warning" {
		t.Errorf("the marks are %+v", c.marks)
	}
}

func TestStopRunsTheShutdown(t *testing.T) {
	c := join(t, start(t), "")
	c.use("speed", "1")
	c.launch(`game:BindToClose(function() task.wait(20) print("closing") end) print("up")`)
	c.await(func() bool { return c.phase == room.Running && c.shows("output", "up") })
	c.use("stop", "")
	c.await(func() bool { return c.phase == room.Ready })
	c.expect("output", "closing", "Interrupted")
}

func TestStopEndsABusyShutdown(t *testing.T) {
	c := join(t, start(t, func(l *Limits) { l.Fuel = 1e15 }), "")
	c.use("speed", "1")
	for _, source := range []string{
		`game:BindToClose(function() while true do for _ = 1, 1e7 do end task.wait() end end) print("started 0")`,
		`print("started 1") while true do end`,
	} {
		c.launch(source)
		c.awaitText("output", regexp.MustCompile(`started \d`).FindString(source))
		c.use("flush", "") // which may wait for the step, and must not hold Stop back
		c.use("stop", "")
		c.await(func() bool { return c.phase == room.Ready })
	}
	c.use("eval", "6 * 7")
	c.awaitText("output", "42")
}

func TestRunReplacesARunAndResetEmptiesTheRoom(t *testing.T) {
	c := join(t, start(t), "")
	const read = prelude + `print("read", (store:GetAsync("k")))`
	c.launch(prelude + `store:SetAsync("k", "kept") print("saved") while true do task.wait() end`)
	c.awaitText("output", "saved")
	c.launch(read)
	c.await(func() bool { return c.phase == room.Ready && c.shows("output", "read kept") })
	c.use("reset", "")
	c.await(func() bool { return len(c.lines) == 0 })
	c.expect("clock", "2026-01-01 00:00:00")
	c.run(read)
	c.expect("output", "read nil")
}

func TestARunAfterResetRepeatsUnlessTheSeedDiffers(t *testing.T) {
	c := join(t, start(t), "")
	play := func() string {
		c.use("reset", "")
		c.await(func() bool { return len(c.lines) == 0 })
		c.run(prelude + `pcall(store.SetAsync, store, "k", 1) print(math.random(), game.JobId)`)
		return c.text("output")
	}
	first, second := play(), play()
	c.use("seed", "2")
	if third := play(); first != second || first == third {
		t.Errorf("seeds 1, 1 and 2 gave\n%s\n%s\n%s", first, second, third)
	}
}

func TestRoomsAreSeparateAndOutliveConnections(t *testing.T) {
	server := start(t)
	first := join(t, server, "")
	first.run(prelude + `store:SetAsync("secret", 1) print("done")`)
	first.leave()

	if again := join(t, server, first.room); again.room != first.room || again.text("output") != first.text("output") {
		t.Errorf("after reconnecting the page shows\n%v\nbut before\n%v", again.fragments, first.fragments)
	}
	stranger := join(t, server, "chosen-by-the-visitor")
	stranger.run(prelude + `print("read", (store:GetAsync("secret")))`)
	if len(stranger.room) < 26 || stranger.room == first.room || !stranger.shows("output", "read nil") {
		t.Errorf("a stranger got the room %q with %s", stranger.room, stranger.text("output"))
	}
}

func TestAClientThatNeverReadsHoldsNothingBack(t *testing.T) {
	server := start(t)
	stalled := join(t, server, "")
	stalled.launch(`
		local line = string.rep("x", 4000)
		for i = 1, 20000 do print(line) task.wait() end`)
	watcher := join(t, server, stalled.room)
	watcher.await(func() bool { return watcher.phase == room.Ready && watcher.lineCount > 0 })
	watcher.expect("dropped", "earlier lines")

	stalled.await(func() bool { return stalled.phase == room.Ready && stalled.lineCount > 0 })
	if stalled.fragments["output"] != watcher.fragments["output"] {
		t.Error("the stalled client did not catch up")
	}
}

func TestBadCommandsAreAnswered(t *testing.T) {
	c := join(t, start(t), "")
	c.send([]int{1})
	c.expectRefusal("malformed command")
	for _, bad := range [][3]string{
		{"dance", "", `unknown command "dance"`}, {"speed", "NaN", "speed must"}, {"speed", "0.5", "speed must"},
		{"skip", "-1h", "a skip must"}, {"seed", "x", "seed must"}, {"faults", "x", "flaky"},
		{"switch-on", "x", "unknown fault switch"}, {"crash", "", "server 0 is not up"}, {"add-server", "", "1 to 20 files"},
	} {
		c.use(bad[0], bad[1])
		c.expectRefusal(bad[2])
	}
	c.run(`print("still here")`)
	c.expect("output", "still here")
}
