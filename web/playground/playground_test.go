package playground

import (
	"io"
	"maps"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/sandstore/sandstore/examples"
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

func TestWelcomeMakesAKeyAndMovesAGauge(t *testing.T) {
	c := join(t, start(t), "")
	c.expect("usage", "StandardWrite 0 of 300")
	c.run(examples.Welcome().Source)
	c.expect("output", "Round 8: Ada has 200 coins", "Finished after")
	c.expect("keys", "Profiles data store 1 key", `"Coins":200`)
	c.expect("usage", "StandardWrite 8 spent", "StandardWrite 8 of 3", "UpdateAsync data store")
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

func TestAllFiveKindsAreShown(t *testing.T) {
	c := join(t, start(t), "")
	c.run(prelude + `
		local options = Instance.new("DataStoreSetOptions")
		options:SetMetadata({ v = 2 })
		store:SetAsync("a", { 1 }, { 7 }, options)
		store:SetAsync("gone", 1) store:RemoveAsync("gone")
		DS:GetDataStore("Store", "winter"):SetAsync("a", 2)
		ordered:SetAsync("low", 1) ordered:SetAsync("high", 9)
		hash:SetAsync("h", true, 600)
		sorted:SetAsync("s", "x", 600, 1767225600)
		queue:AddAsync("first", 600, 3) queue:AddAsync("second", 600) queue:ReadAsync(1)
		store:GetAsync("a") pcall(store.GetAsync, store, "")`)
	c.expect("keys", `a [1] user ids [7] · metadata {"v":2}`, "gone removed", "a scope winter 2", "1 high 9 2 low 1",
		"h true expires in 10 min", `s "x" sort key 1767225600`, `1 "second"`, `2 "first" priority 3 · hidden for 30 s`)
	c.expect("usage", "requests 11 cache hits 1 throttled 0 failed 1")
}

func TestOutputHasVirtualTimeAndErrorsHaveTheirLine(t *testing.T) {
	c := join(t, start(t), "")
	c.run("\ufefftask.wait(3725)\r\nprint('later')\r\nerror('oops')")
	c.expect("output", "1:02:05.0", "later", "main.server.luau:3: oops", "3 | error('oops')", "line 3")
	c.expect("clock", "2026-01-01 01:02:05 UTC")
	if c.run("local = 1"); c.shows("output", "later") {
		t.Error("the output of the run before is still there")
	}
	c.expect("output", "main.server.luau:1:7:")
}

func TestStateStreamsDuringARun(t *testing.T) {
	c := join(t, start(t), "")
	c.send(command{Do: "run", Speed: 1, Files: script(prelude + `
		game:BindToClose(function() print("closing") end)
		store:SetAsync("early", 1) task.wait(9999)`)})
	c.await(func() bool { return c.running && c.shows("keys", "early 1") })
	c.send(command{Do: "stop"})
	c.await(func() bool { return !c.running })
	c.expect("output", "closing", "Interrupted")
}

func TestStopEndsABusyShutdown(t *testing.T) {
	c := join(t, start(t), "")
	c.send(command{Do: "run", Speed: 1, Files: script(`
		game:BindToClose(function() while true do for _ = 1, 1e7 do end task.wait() end end)
		print("started") task.wait(9999)`)})
	c.await(func() bool { return c.shows("output", "started") })
	c.send(command{Do: "stop"})
	c.await(func() bool { return !c.running })
	c.expect("output", "took too long to shut down")
}

func TestRunReplacesARunAndResetEmptiesTheRoom(t *testing.T) {
	c := join(t, start(t), "")
	c.send(command{Do: "run", Files: script(prelude + `store:SetAsync("k", "kept") while true do task.wait() end`)})
	c.await(func() bool { return c.shows("keys", "kept") })
	c.send(command{Do: "run", Files: script(prelude + `print("read", (store:GetAsync("k")))`)})
	c.await(func() bool { return !c.running && c.shows("output", "read kept") })
	c.send(command{Do: "reset"})
	c.await(func() bool { return len(c.lines) == 0 })
	c.expect("keys", "Nothing is stored")
	c.expect("clock", "2026-01-01 00:00:00")
}

func TestRoomsAreSeparateAndOutliveConnections(t *testing.T) {
	server := start(t)
	first := join(t, server, "")
	first.run(prelude + `store:SetAsync("secret", 1) print("done")`)
	first.leave()

	if again := join(t, server, first.room); again.room != first.room || !maps.Equal(again.fragments, first.fragments) {
		t.Errorf("after reconnecting the page shows\n%v\nbut before\n%v", again.fragments, first.fragments)
	}
	stranger := join(t, server, "chosen-by-the-visitor")
	if len(stranger.room) < 26 || stranger.room == first.room || stranger.shows("keys", "secret") {
		t.Errorf("a stranger got the room %q with %s", stranger.room, stranger.text("keys"))
	}
}

func TestAClientThatNeverReadsHoldsNothingBack(t *testing.T) {
	server := start(t)
	stalled := join(t, server, "")
	stalled.send(command{Do: "run", Files: script(`
		local line = string.rep("x", 4000)
		for i = 1, 20000 do print(line) task.wait() end`)})
	watcher := join(t, server, stalled.room)
	watcher.await(func() bool { return !watcher.running && watcher.lineCount > 0 })
	watcher.expect("dropped", "19,001 earlier lines")

	stalled.await(func() bool { return !stalled.running && stalled.lineCount > 0 })
	if !maps.Equal(stalled.fragments, watcher.fragments) {
		t.Error("the stalled client did not catch up")
	}
}

func TestBadCommandsAreAnswered(t *testing.T) {
	c := join(t, start(t), "")
	c.send([]int{1})
	c.expectRefusal("malformed command")
	c.send(command{Do: "dance"})
	c.expectRefusal(`unknown command "dance"`)
	c.send(command{Do: "run", Speed: -1})
	c.expectRefusal("speed")
	c.run(`print("still here")`)
	c.expect("output", "still here")
}
