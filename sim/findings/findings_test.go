package findings_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/faults"
	"github.com/sandstore/sandstore/sim/findings"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// trial is a run under a checker.
type trial struct {
	config  sim.Config
	job     sim.Job
	faults  []faults.Fault
	silence []string
	// act, if set, stands in for letting the job run.
	act func(*sim.Session)

	failures int // calls that failed
}

var header = regexp.MustCompile(`^-- test: (.*)`)

// newTrial reads the settings in a script's first line, such as
// "-- test: servers=2 players=3 for=1m latency=1s fail=SetAsync:2".
func newTrial(name, text string) *trial {
	root := protocol.Tree(protocol.Source{Name: name, Text: text})
	r := &trial{config: sim.DefaultConfig(), job: sim.Job{Root: root, Servers: 1, Players: 1, For: time.Hour}}
	match := header.FindStringSubmatch(text)
	if match == nil {
		return r
	}
	for setting := range strings.FieldsSeq(match[1]) {
		switch key, value, _ := strings.Cut(setting, "="); key {
		case "servers":
			r.job.Servers = must(strconv.Atoi(value))
		case "players":
			r.job.Players = must(strconv.Atoi(value))
		case "for":
			r.job.For = must(time.ParseDuration(value))
		case "latency":
			r.config.Latency = must(time.ParseDuration(value))
		default:
			op, times, _ := strings.Cut(value, ":")
			r.faults = append(r.faults, faults.Fault{Kind: must(faults.ParseKind(key)), Op: op, Times: must(strconv.Atoi(times))})
		}
	}
	return r
}

func (r *trial) run(t *testing.T) ([]*findings.Finding, *findings.Forecast) {
	t.Helper()
	var live []*findings.Finding
	checker := findings.New(findings.Config{
		Limits: &r.config.Limits, Silence: r.silence, OnFinding: func(f *findings.Finding) { live = append(live, f) },
	})
	checker.AddProgram(r.job.Root)
	r.config.OnEvent = func(e *sim.Event) {
		if checker.Observe(e); e.Kind == sim.Error {
			t.Errorf("seed %d: %s", r.config.Seed, e.Text)
		}
	}
	world := sim.New(r.config)
	session := must(world.Open(t.Context()))
	for _, fault := range r.faults {
		must(session.Faults().Add(world.Now(), fault))
	}
	if err := session.Launch(r.job); err != nil {
		t.Fatal(err)
	}
	idle := false
	if r.act != nil {
		r.act(session)
	} else {
		idle = session.Run(r.job.For, nil) == sim.Idle
	}
	summary := must(session.Close())
	r.failures = summary.Failures
	found := checker.Finish(idle)
	if !slices.Equal(found, live) {
		t.Errorf("OnFinding got %v, but Finish gave %v", live, found)
	}
	return found, checker.Forecast(summary)
}

func printed(found ...*findings.Finding) string {
	var b strings.Builder
	_ = findings.Write(&b, found) // a Builder cannot fail
	return b.String()
}

var wantComment = regexp.MustCompile(`-- want: (\S+) ?(.*)`)

// TestScripts requires, under each of several seeds, the very findings that a
// script marks with "-- want: ID TEXT". The fixed twins mark none.
func TestScripts(t *testing.T) {
	for _, file := range must(filepath.Glob("testdata/*.luau")) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			text := string(must(os.ReadFile(file)))
			for seed := uint64(1); seed <= 12 && !t.Failed(); seed++ {
				r := newTrial(file, text)
				r.config.Seed = seed
				found, _ := r.run(t)
				for i, line := range strings.Split(text, "\n") {
					want := wantComment.FindStringSubmatch(line)
					if want == nil {
						continue
					}
					at := slices.IndexFunc(found, func(f *findings.Finding) bool {
						return f.File == file && f.Line == i+1 && f.ID == want[1] && strings.Contains(printed(f), want[2])
					})
					if at < 0 {
						t.Errorf("seed %d: line %d did not raise %s %s", seed, i+1, want[1], want[2])
						continue
					}
					found = slices.Delete(found, at, at+1)
				}
				if len(found) > 0 {
					t.Errorf("seed %d: unwanted:\n%s", seed, printed(found...))
				}
			}
		})
	}
}

func TestEveryRuleHasAScriptAndATwin(t *testing.T) {
	for _, rule := range findings.Rules() {
		script, twin := must(os.ReadFile("testdata/"+rule.ID+".luau")), must(os.ReadFile("testdata/"+rule.ID+".fixed.luau"))
		if !strings.Contains(string(script), "-- want: "+rule.ID) || wantComment.Match(twin) {
			t.Errorf("%s: its script must want it, and its twin must want nothing", rule.ID)
		}
	}
}

func ids(found []*findings.Finding) string {
	var all []string
	for _, f := range found {
		all = append(all, f.ID)
	}
	return strings.Join(all, " ")
}

const prelude = "local store = game:GetService('DataStoreService'):GetDataStore('Data')\n"

const saveOnLeaving = prelude + `
game:GetService("Players").PlayerRemoving:Connect(function(player)
	pcall(store.SetAsync, store, "User_" .. player.UserId, 1)
end)`

func TestMissingBindToCloseIsFoundWhicheverWayTheWriteFalls(t *testing.T) {
	fates := map[bool]int{}
	for seed := range uint64(16) {
		r := newTrial("save.luau", saveOnLeaving)
		if r.config.Seed = seed; seed%2 == 0 {
			r.config.Latency = 0
		}
		found, _ := r.run(t)
		if ids(found) != "unsaved-at-shutdown" || !found[0].DataLoss {
			t.Fatalf("seed %d raised:\n%s", seed, printed(found...))
		}
		fates[strings.Contains(printed(found...), "only by luck")]++
	}
	if len(fates) != 2 {
		t.Errorf("the write always fell the same way: %v", fates)
	}
}

func TestHowAServerEndsDecidesWhetherASaveInFlightCounts(t *testing.T) {
	for want, end := range map[string]func(*sim.Server){"": (*sim.Server).Crash, "unsaved-at-shutdown": (*sim.Server).Shutdown} {
		r := newTrial("save.luau", saveOnLeaving)
		r.act = func(s *sim.Session) {
			if err := s.Server(1).Leave(1); err != nil {
				t.Fatal(err)
			}
			end(s.Server(1))
		}
		if found, _ := r.run(t); ids(found) != want {
			t.Errorf("got %q, want %q", ids(found), want)
		}
	}
}

const careless = prelude + "store:SetAsync('Key', {[7] = 1})"

func TestSilencingBySetting(t *testing.T) {
	for entry, want := range map[string]string{
		"no-pcall":                "dropped-data",
		"no-pcall:src/save":       "dropped-data",
		`no-pcall:.\src\save\`:    "dropped-data",
		"no-pcall:save/main.luau": "dropped-data",
		"no-pcall:src/sa":         "no-pcall dropped-data",
		"hot-key":                 "no-pcall dropped-data",
	} {
		if err := findings.CheckSilence(entry); err != nil {
			t.Error(err)
		}
		r := newTrial("../game/src/save/main.luau", careless)
		r.silence = []string{entry}
		if found, _ := r.run(t); ids(found) != want {
			t.Errorf("%s: got %q, want %q", entry, ids(found), want)
		}
	}
	if findings.CheckSilence("no-pcal:src") == nil {
		t.Error("an unknown id was accepted")
	}
}

func TestALibraryAnswersOnlyForWhatIsStored(t *testing.T) {
	for folder, want := range map[string]string{"Packages": "dropped-data", "Mine": "no-pcall dropped-data"} {
		r := newTrial("main.luau", "require(script."+folder+".Saver)")
		module := &protocol.Node{ID: 5, Name: "Saver", Class: "ModuleScript", File: "saver.luau", Source: careless + " return 1"}
		r.job.Root.Children[0].Children[0].Children = []*protocol.Node{{ID: 4, Name: folder, Class: "Folder", Children: []*protocol.Node{module}}}
		if found, _ := r.run(t); ids(found) != want {
			t.Errorf("in %s: got %q, want %q", folder, ids(found), want)
		}
	}
}

func TestWrite(t *testing.T) {
	found, _ := newTrial("a.luau", "-- test: latency=0s\n"+careless+"\nstore:RemoveAsync('Key')").run(t)
	want := `a.luau:3: no-pcall: SetAsync on data store "Data" can fail, and no pcall protects it
    Fix: Make the call inside pcall, and handle its failure.
a.luau:3: dropped-data: value[7] is saved under "Key" in data store "Data" with a string for its number key
    at 0s, server 1 sent {"7":1} (a.luau:3)
    Fix: Make each table an array without gaps, or give it only string keys, as with tostring(id).
a.luau:4: no-pcall: RemoveAsync on data store "Data" can fail, and no pcall protects it
3 findings, 1 of data loss. For more: sandstore explain no-pcall
`
	if got := printed(found...); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestManualListsTheRules(t *testing.T) {
	var table strings.Builder
	for _, rule := range findings.Rules() {
		fmt.Fprintf(&table, "| `%s` | %s | %s |\n", rule.ID, cmp.Or(map[bool]string{true: "yes"}[rule.DataLoss], "no"), rule.When)
	}
	if manual := string(must(os.ReadFile("../../docs/findings.md"))); !strings.Contains(strings.ReplaceAll(manual, "\r", ""), table.String()) {
		t.Errorf("docs/findings.md should have these rows:\n%s", &table)
	}
}
