package opencloud_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/sandbox"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/opencloud"
)

// run creates a task, and returns it once it has ended.
func (c *client) run(path, body string) *response {
	c.t.Helper()
	task := c.ok("POST "+path, body).has("state", "PROCESSING")
	for pause := time.Millisecond; task.get("state") == "PROCESSING"; pause *= 2 {
		time.Sleep(pause)
		task = c.ok("GET /cloud/v2/"+task.get("path"), "")
	}
	return task
}

func script(source string) string {
	body, _ := json.Marshal(map[string]string{"script": source})
	return string(body)
}

func TestATaskRunsInTheGuestAndSharesTheStores(t *testing.T) {
	guests := sandbox.NewPool(0, 256*wire.MB)
	defer guests.Close()
	c := start(t, func(config *sim.Config) { config.Sandbox, config.Memory = guests, 128*wire.MB })
	c.put("a", "41")
	task := c.run(tasks, script(getPlayers+`print("one\ntwo") task.wait(90) warn("late") return store:IncrementAsync("a"), nil, "x"`)).
		has("state", "COMPLETE", "output.results", `[42,null,"x"]`, "createTime", "2026-01-01T00:00:00Z")
	c.equal(task.get("updateTime")[:19], "2026-01-01T00:01:30")
	c.ok("GET "+entries+"/a", "").has("value", 42)
	path := "GET /cloud/v2/" + task.get("path")
	c.ok(path+"/logs?view=STRUCTURED", "").has(
		"luauExecutionSessionTaskLogs.structuredMessages.message", "one\ntwo late",
		"luauExecutionSessionTaskLogs.structuredMessages.messageType", "OUTPUT WARNING")
	if full := c.ok(path+"?view=FULL", "").get("script"); !strings.HasPrefix(full, getPlayers) {
		t.Errorf("the full view has the script %q", full)
	}
	c.Advance(wire.Day)
	c.want(404, path, "")
}

func TestHowTasksFail(t *testing.T) {
	c := start(t, func(config *sim.Config) { config.Fuel = 20_000_000 })
	for _, test := range []struct{ body, code, message string }{
		{script(`error("boom")`), "SCRIPT_ERROR", "boom"},
		{script(`local = 1`), "SCRIPT_ERROR", ":1:"},
		{script(`while true do end`), "DEADLINE_EXCEEDED", "Script timeout"},
		{script(`coroutine.yield()`), "DEADLINE_EXCEEDED", "300s"},
		{`{"timeout":"2.5s","script":"task.wait(3) ` + strings.ReplaceAll(getPlayers, `"`, "'") + ` store:SetAsync('a', 1)"}`, "DEADLINE_EXCEEDED", "2.5s"},
		{script(`return string.rep("x", 4 * 1024 * 1024)`), "OUTPUT_SIZE_LIMIT_EXCEEDED", "4194304"},
		{script(`return buffer.create(25 * 1024 * 1024)`), "OUTPUT_SIZE_LIMIT_EXCEEDED", "4194304"},
		{script(`1 + 1`), "SCRIPT_ERROR", ":1:"},
		{`{"script":"return 1","enableBinaryOutput":true}`, "SCRIPT_ERROR", "BinaryOutput"},
	} {
		task := c.run(tasks, test.body).has("state", "FAILED", "error.code", test.code, "output", "")
		if got := task.get("error.message"); !strings.Contains(got, test.message) {
			t.Errorf("%s failed with %q, want %q in it", test.body, got, test.message)
		}
	}
	c.Advance(time.Minute)
	c.want(404, "GET "+entries+"/a", "")
	c.Do(func(s *sim.Session) {
		for _, server := range s.Servers() {
			if server.State() != sim.Closed {
				t.Errorf("server %d outlives its task", server.ID())
			}
		}
	})
}

func TestATaskReturnsNullForWhatJSONLacks(t *testing.T) {
	start(t).run(tasks, script(`return game, {f = print, n = 1}`)).has("output.results", `[null,{"f":null,"n":1}]`)
}

func TestOnlyTheNewestLogsAreKept(t *testing.T) {
	c := start(t)
	task := c.run(tasks, script(`for i = 1, 500 do print(string.format("%04d", i) .. string.rep("x", 1019)) end`))
	logs := c.ok("GET /cloud/v2/"+task.get("path")+"/logs", "")
	c.equal(logs.get("luauExecutionSessionTaskLogs.messages.0")[:4], "0051")
	c.equal(logs.get("luauExecutionSessionTaskLogs.messages.449")[:4], "0500")
}

func TestTenTasksMayBeIncomplete(t *testing.T) {
	c := start(t)
	c.Do(func(s *sim.Session) { s.SetPaused(true) })
	for range 10 {
		c.ok("POST "+tasks, script(`task.wait(10)`))
	}
	c.want(429, "POST "+tasks, script(`return`)).has("code", "RESOURCE_EXHAUSTED")
}

// A task can require the game's modules, but starts none of its scripts.
func TestARoomOutlivesItsSessions(t *testing.T) {
	room, config := opencloud.NewSessionRoom(), sim.DefaultConfig()
	config.OnEvent = room.Observe
	world := sim.New(config)
	game := protocol.Tree(sim.Source{Name: "main.luau", Text: `print("started")`}, sim.Source{Name: "word.luau", Text: `return "task"`})
	module := game.Children[0].Children[1]
	module.Class, module.Start = "ModuleScript", 0
	serve := func() (stop func()) {
		ctx, cancel := context.WithCancel(t.Context())
		session, err := world.Open(ctx)
		if err != nil {
			t.Fatal(err)
		}
		session.SetPaused(true)
		room.Attach(session, game)
		closed := make(chan struct{})
		go func() {
			defer close(closed)
			session.Serve(nil)
			_, _ = session.Close()
		}()
		return func() { cancel(); <-closed }
	}

	stop, lines, ended := serve(), make(chan string, 2), make(chan bool)
	go func() {
		outcome, err := room.Execute(t.Context(), opencloud.Task{
			Script:  `print(require(game.ServerScriptService.word)) task.wait(100)`,
			Timeout: time.Hour, Log: func(line opencloud.LogLine) { lines <- line.Text },
		})
		ended <- err == nil && outcome.Error == ""
	}()
	select {
	case line := <-lines:
		if line != "task" {
			t.Errorf("a task's server printed %q", line)
		}
	case <-ended:
		t.Fatal("the task ended before it printed")
	}
	stop()
	visited := make(chan error)
	go func() { visited <- room.Do(t.Context(), func(opencloud.Stores) {}) }()
	defer serve()()
	if err := <-visited; err != nil {
		t.Errorf("a visit between two sessions: %v", err)
	}
	if <-ended {
		t.Error("a task that was stopped is complete")
	}
}
