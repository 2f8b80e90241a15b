package panel

import (
	"context"
	"html"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/ops/monitor"
	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

// prelude takes one line, and names a structure of each kind.
const prelude = `local DS, MS = game:GetService("DataStoreService"), game:GetService("MemoryStoreService") ` +
	`local store, ordered = DS:GetDataStore("Store"), DS:GetOrderedDataStore("Ordered") ` +
	`local hash, sorted, queue = MS:GetHashMap("Hash"), MS:GetSortedMap("Sorted"), MS:GetQueue("Queue") `

// visit is a room with one page that looks at it.
type visit struct {
	*sim.Session
	t         testing.TB
	room      *Recorder
	viewer    *Viewer
	forgotten []int64
	pages     map[Name]string
}

func newVisit(t testing.TB, changes ...func(*sim.Config)) *visit {
	config := sim.DefaultConfig()
	for _, change := range changes {
		change(&config)
	}
	config.Universe = stores.New(config.Limits)
	v := &visit{t: t, room: NewRecorder(config.Universe), viewer: NewViewer(), pages: map[Name]string{}}
	v.room.Monitor = monitor.New(config.Universe, nil)
	config.OnEvent = func(e *sim.Event) {
		if e.Kind == sim.Error {
			t.Error(e.Text)
		}
		v.room.Observe(e)
		v.room.Monitor.Observe(e)
	}
	var err error
	if v.Session, err = sim.New(config).Open(context.Background()); err != nil {
		t.Fatal(err)
	}
	return v
}

func limitsOff(c *sim.Config) { c.Limits.Off, c.Latency = true, 0 }

func (v *visit) Forgot(userID int64) { v.forgotten = append(v.forgotten, userID) }

// launch starts servers of one player each.
func (v *visit) launch(servers int, source string) {
	v.t.Helper()
	if err := v.Launch(sim.Job{Root: protocol.Tree(sim.Source{Name: "main.server.luau", Text: prelude + source}), Servers: servers, Players: 1}); err != nil {
		v.t.Fatal(err)
	}
}

// play runs a script to its end, and leaves its server up.
func (v *visit) play(source string) {
	v.t.Helper()
	v.launch(1, source)
	v.Run(365*wire.Day, nil)
}

func (v *visit) act(panel Name, action string, args url.Values) {
	v.viewer.Act(v.room, v, Action{Panel: panel, Name: action, Args: args.Encode()})
}

func (v *visit) html(panel Name) string {
	v.act(panel, "show", nil)
	for name, page := range v.viewer.Render(v.room, v) {
		v.pages[name] = page
	}
	return v.pages[panel]
}

var (
	tag    = regexp.MustCompile(`<[^>]*>`)
	button = regexp.MustCompile(`(?s)<button([^>]*) data-act="([^"]*)" data-args="([^"]*)">(.*?)</button>`)
)

func words(markup string) string {
	return strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(markup, " "))), " ")
}

// press does what the first button with a label does.
func (v *visit) press(panel Name, label string) {
	v.t.Helper()
	for _, b := range button.FindAllStringSubmatch(v.html(panel), -1) {
		if strings.Contains(words(b[4]), label) || strings.Contains(b[1], `aria-label="`+label+`"`) {
			v.viewer.Act(v.room, v, Action{Panel: panel, Name: b[2], Args: html.UnescapeString(b[3])})
			return
		}
	}
	v.t.Fatalf("no button %q in: %s", label, words(v.html(panel)))
}

func (v *visit) sees(panel Name, texts ...string) {
	v.t.Helper()
	for _, text := range texts {
		if page := words(v.html(panel)); !strings.Contains(page, text) {
			v.t.Errorf("no %q in: %s", text, page)
		}
	}
}

func (v *visit) misses(panel Name, text string) {
	v.t.Helper()
	if page := words(v.html(panel)); strings.Contains(page, text) {
		v.t.Errorf("%q is in: %s", text, page)
	}
}

func TestOnlyWhatIsVisibleAndChangedIsSent(t *testing.T) {
	v := newVisit(t)
	v.play(`store:SetAsync("k", 1)`)
	sent := func() int { return len(v.viewer.Render(v.room, v)) }
	if n := sent(); n != 0 {
		t.Errorf("%d hidden panels were sent", n)
	}
	v.sees(Keys, "k 1")
	v.Advance(time.Second)
	if n := sent(); n != 0 {
		t.Errorf("%d unchanged panels were sent", n)
	}
	v.act(Keys, "hide", nil)
	v.play(`store:SetAsync("k", 2)`)
	if n := sent(); n != 0 {
		t.Errorf("%d panels were sent after hiding", n)
	}
	v.sees(Keys, "k 2")
}

func TestAnyViewAndActionIsSurvived(t *testing.T) {
	v := newVisit(t)
	v.play(`store:SetAsync("k", 1) ordered:SetAsync("k", 1) queue:AddAsync(1, 60)`)
	for _, odd := range []string{"", "-1", "1", "9223372036854775807", "2562047h", "\xff%"} {
		view := url.Values{}
		for name := range strings.FieldsSeq("kind name scope test key page from older version list servers event end width range api service revision") {
			view.Set(name, odd)
		}
		for panel := range v.viewer.panes {
			for _, screen := range []string{"", "store", "key", "edit", "caches"} {
				for action := range strings.FieldsSeq("set next previous search save remove revert mark in out earlier later all select preview budget other") {
					v.act(panel, "open", extend(view, "screen", screen))
					v.act(panel, action, view)
					if v.html(panel) == "" {
						t.Fatalf("%s is blank after %s with %q", panel, action, odd)
					}
					v.act(panel, "hide", nil)
				}
			}
		}
	}
	v.act(Keys, "open", nil)
	v.act(Keys, "search", query("prefix", strings.Repeat("x", maxViewBytes)))
	v.sees(Keys, "longer than the limit", "k 1")
}
