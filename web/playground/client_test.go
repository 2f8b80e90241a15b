package playground

import (
	"context"
	"html"
	"maps"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/editor"
	"github.com/sandstore/sandstore/web/playground/internal/room"
)

// waitLimit only keeps a broken test from hanging.
const waitLimit = 2 * time.Minute

// prelude takes one line, and names a structure of each kind.
const prelude = `local DS, MS = game:GetService("DataStoreService"), game:GetService("MemoryStoreService") ` +
	`local store, ordered = DS:GetDataStore("Store"), DS:GetOrderedDataStore("Ordered") ` +
	`local hash, sorted, queue = MS:GetHashMap("Hash"), MS:GetSortedMap("Sorted"), MS:GetQueue("Queue") `

// start serves a playground, with changes to its limits.
func start(t *testing.T, changes ...func(*Limits)) *httptest.Server {
	return startWith(t, editor.BundleURL(), changes...)
}

func startWith(t *testing.T, bundle string, changes ...func(*Limits)) *httptest.Server {
	config := Config{Limits: DefaultLimits(), Plan: func(sim.Source) (sim.Job, []string, error) {
		return sim.Job{Servers: 1, Players: 3, For: 10_000 * wire.Day}, nil, nil
	}}
	for _, change := range changes {
		change(&config.Limits)
	}
	site := newServer(config, bundle)
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	t.Cleanup(site.Close)
	return server
}

// client does with messages what the page does.
type client struct {
	t    *testing.T
	ctx  context.Context
	conn *websocket.Conn

	room, refusal string
	running       bool
	fragments     map[string]string
	lines         []string
	lineCount     int // ever received
}

// join returns once it has the room's state, or a refusal.
func join(t *testing.T, server *httptest.Server, room string) *client {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), waitLimit)
	t.Cleanup(cancel)
	conn, _, err := websocket.Dial(ctx, server.URL+"/socket", nil)
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	c := &client{t: t, ctx: ctx, conn: conn, fragments: map[string]string{}}
	t.Cleanup(c.leave)
	c.send(command{Do: "join", Room: room})
	c.await(func() bool { return len(c.fragments) > 0 || c.refusal != "" })
	return c
}

func (c *client) leave() { _ = c.conn.CloseNow() }

func (c *client) send(value any) {
	c.t.Helper()
	c.refusal = ""
	if err := wsjson.Write(c.ctx, c.conn, value); err != nil {
		c.t.Fatal(err)
	}
}

func (c *client) await(done func() bool) {
	c.t.Helper()
	for !done() {
		var m message
		if err := wsjson.Read(c.ctx, c.conn, &m); err != nil {
			c.t.Fatalf("%v, with the output %.2000s", err, c.text("output"))
		}
		c.room += m.Room
		c.refusal += m.Refusal
		if u := m.Update; u != nil {
			added := strings.SplitAfter(u.Lines, "</li>")
			added = added[:len(added)-1]
			c.lines = append(c.lines[len(c.lines)-u.Keep:], added...)
			c.lineCount += len(added)
			c.running = u.Running
			maps.Copy(c.fragments, u.Fragments)
			c.fragments["output"] = strings.Join(c.lines, "")
		}
	}
}

func script(source string) []room.File { return []room.File{{Name: room.MainFile, Text: source}} }

// run runs a script to its end.
func (c *client) run(source string) {
	c.t.Helper()
	before := c.lineCount
	c.send(command{Do: "run", Files: script(source)})
	c.await(func() bool { return !c.running && c.lineCount > before || c.refusal != "" })
}

var tags = regexp.MustCompile(`<[^>]*>`)

// text returns the words of a live element.
func (c *client) text(id string) string {
	return strings.Join(strings.Fields(html.UnescapeString(tags.ReplaceAllString(c.fragments[id], " "))), " ")
}

func (c *client) shows(id, words string) bool { return strings.Contains(c.text(id), words) }

func (c *client) expect(id string, phrases ...string) {
	c.t.Helper()
	for _, words := range phrases {
		if !c.shows(id, words) {
			c.t.Errorf("#%s lacks %q: %.2000s", id, words, c.text(id))
		}
	}
}

func (c *client) expectRefusal(words string) {
	c.t.Helper()
	if c.await(func() bool { return c.refusal != "" }); !strings.Contains(c.refusal, words) {
		c.t.Errorf("the refusal is %q, want %q", c.refusal, words)
	}
}
