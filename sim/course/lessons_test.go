package course_test

import (
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/sandbox"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/course"
)

// failures holds the label, and a part of the message, for each starter and wrong fix.
var failures = map[string]struct{ label, says string }{
	"first-save/starter":                     {"no-pcall", "its error escaped"},
	"first-save/wrong-calls-too-early":       {"no-pcall", "its error escaped"},
	"first-save/wrong-ignores-result":        {"false-success", "returned true"},
	"failed-load/starter":                    {"defaults-saved", "now has 0"},
	"failed-load/wrong-nil-is-failure":       {"new-player-unsaved", "nil is not a failure"},
	"failed-load/wrong-retry-then-default":   {"defaults-saved", "now has 0"},
	"stable-keys/starter":                    {"unstable-key", "changed their name"},
	"stable-keys/wrong-short-prefix":         {"prefix-too-short", "the Mage of user 12"},
	"stable-keys/wrong-store-per-id":         {"wrong-place", "User_12/Character/Mage"},
	"scopes-and-listing/starter":             {"one-scope", "AllScopes"},
	"scopes-and-listing/wrong-first-page":    {"missing-pages", "returned 50"},
	"scopes-and-listing/wrong-lists-removed": {"lists-removed", "was removed"},
	"serialization/starter":                  {"dropped-data", "is gone"},
	"serialization/wrong-encodes-first":      {"dropped-data", "is gone"},
	"serialization/wrong-one-way":            {"string-keys", "turn the keys back"},
	"lost-update/starter":                    {"lost-update", "gave 30 each"},
	"lost-update/wrong-fresh-read":           {"lost-update", "gave 30 each"},
	"lost-update/wrong-ignores-argument":     {"lost-update", "gave 30 each"},
	"autosave/starter":                       {"save-per-change", "caused 31 writes"},
	"autosave/wrong-does-not-wait":           {"unsaved-at-shutdown", "BindToClose"},
	"autosave/wrong-no-autosave":             {"no-autosave", "three minutes"},
	"autosave/wrong-no-bind-to-close":        {"unsaved-at-shutdown", "BindToClose"},
	"budgets-and-jitter/starter":             {"requests-dropped", "Only 150 of 170"},
	"budgets-and-jitter/wrong-drains-budget": {"budget-drained", "fell to 0"},
	"budgets-and-jitter/wrong-same-seed":     {"synchronized-requests", "same second"},
	"ordered-retries/starter":                {"stale-retry", "ends with 3"},
	"ordered-retries/wrong-backoff-only":     {"stale-retry", "ends with 3"},
	"ordered-retries/wrong-no-backoff":       {"retry-without-backoff", "Wait longer"},
	"unknown-outcomes/starter":               {"refunded-but-delivered", "without the cache"},
	"unknown-outcomes/wrong-blind-retry":     {"delivered-twice", "2 crowns"},
	"unknown-outcomes/wrong-cached-read":     {"refunded-but-delivered", "without the cache"},
	"session-locks/starter":                  {"loaded-too-early", "loaded 0"},
	"session-locks/wrong-never-expires":      {"lock-never-expires", "still locked out"},
	"session-locks/wrong-saves-anyway":       {"saved-without-lock", "lost the lock"},
	"session-locks/wrong-waits-a-bit":        {"loaded-too-early", "loaded 0"},
	"rollback/starter":                       {"wrong-version", "You restored level"},
	"rollback/wrong-one-step-back":           {"wrong-version", "You restored level"},
	"rollback/wrong-value-only":              {"metadata-cleared", "user ids and metadata"},
	"hot-key/starter":                        {"hot-key", "of 32 entries"},
	"hot-key/wrong-random-shard":             {"unstable-shard", "same on every server"},
	"hot-key/wrong-retries":                  {"hot-key", "of 32 entries"},
	"leaderboard/starter":                    {"not-an-integer", "with a fraction"},
	"leaderboard/wrong-latest-time":          {"record-lost", "42.75}"},
	"leaderboard/wrong-whole-seconds":        {"wrong-times", "41.032 and 41.275"},
	"auction/starter":                        {"two-winners", "both were told"},
	"auction/wrong-flag-in-transform":        {"two-winners", "both were told"},
	"auction/wrong-long-expiration":          {"long-expiration", "shorter expiration"},
	"matchmaking/starter":                    {"matched-twice", "two matches"},
	"matchmaking/wrong-partial-match":        {"partial-match", "only [1,2]"},
	"matchmaking/wrong-removes-first":        {"players-lost", "returned false once"},
	"hash-map-cache/starter":                 {"memory-full", "were refused"},
	"hash-map-cache/wrong-expires-at-once":   {"not-shared", "second server built"},
	"hash-map-cache/wrong-hides-the-error":   {"memory-full", "were refused"},
	"hash-map-cache/wrong-no-fallback":       {"no-fallback", "cache was down"},
	"erase-a-player/starter":                 {"data-remains", "54 of their keys"},
	"erase-a-player/wrong-hides-failure":     {"false-success", "returned true"},
	"erase-a-player/wrong-short-prefix":      {"erased-too-much", "user 123"},
}

func builtIn(t testing.TB) course.Course {
	t.Helper()
	lessons, err := course.Load(os.DirFS("../../examples/lessons"))
	if err != nil {
		t.Fatal(err)
	}
	return lessons
}

func check(t testing.TB, l *course.Lesson, script string, pool *sandbox.Pool, modules ...sim.Source) *course.Result {
	t.Helper()
	result, err := l.Check(t.Context(), append([]sim.Source{{Name: "mine.luau", Text: script}}, modules...), course.Options{Sandbox: pool})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func newPool(t testing.TB) *sandbox.Pool {
	pool := sandbox.NewPool(1, 256<<20)
	t.Cleanup(pool.Close)
	return pool
}

func TestOnlyTheSolutionOfEachLessonPasses(t *testing.T) {
	pool, judged := newPool(t), 0
	for _, l := range builtIn(t) {
		if len(l.Hints) == 0 || len(l.Wrong) == 0 || !strings.Contains(l.Text, "## Your task") {
			t.Errorf("%s lacks hints, a wrong fix or a task", l.ID)
		}
		for _, host := range []*sandbox.Pool{nil, pool} {
			if r := check(t, l, l.Solution, host); !r.Passed {
				t.Errorf("the solution of %s fails (in the guest: %v): %s", l.ID, host != nil, r.Message)
			}
		}
		for _, script := range append([]sim.Source{{Name: "starter.luau", Text: l.Starter}}, l.Wrong...) {
			name := path.Join(l.ID, strings.TrimSuffix(script.Name, ".luau"))
			r, want := check(t, l, script.Text, nil), failures[name]
			if judged++; r.Passed || r.Label != want.label || !strings.Contains(r.Message, want.says) {
				t.Errorf("%s gave %q: %s\nwant %+v", name, r.Label, r.Message, want)
			}
			if !slices.ContainsFunc(r.Events, func(e sim.Event) bool { return e.Kind.IsCall() && e.File == "mine.luau" }) {
				t.Errorf("%s: the failing run has no call of mine.luau", name)
			}
		}
	}
	if judged != len(failures) {
		t.Errorf("judged %d scripts, want %d", judged, len(failures))
	}
}

func TestEachStarterShowsSomethingByItself(t *testing.T) {
	for _, l := range builtIn(t) {
		printed, config := 0, sim.DefaultConfig()
		config.OnEvent = func(e *sim.Event) {
			switch e.Kind {
			case sim.Print:
				printed++
			case sim.Error:
				t.Errorf("%s: %s", l.ID, e.Text)
			}
		}
		job := sim.Job{Root: protocol.Tree(sim.Source{Name: "starter.luau", Text: l.Starter}), Servers: 1, Players: 1, For: 4 * time.Hour}
		if _, err := sim.New(config).Run(t.Context(), job); err != nil || printed == 0 {
			t.Errorf("%s printed %d lines: %v", l.ID, printed, err)
		}
	}
}

// A check judges what a script does, so answers unlike the solution pass too.
func TestOtherCorrectAnswersPass(t *testing.T) {
	const stores = `local DataStoreService = game:GetService("DataStoreService")` + "\n"
	lessons := builtIn(t)
	for id, script := range map[string]string{
		"first-save": `local store = DataStoreService:GetDataStore("Coins")
			function _G.saveCoins(id, coins)
				for attempt = 1, 5 do
					if pcall(store.UpdateAsync, store, "User_" .. id, function() return coins end) then return true end
					task.wait(2 ^ attempt)
				end
				return false
			end`,
		"lost-update": `function _G.donate(amount) DataStoreService:GetDataStore("Fund"):IncrementAsync("Total", amount) end`,
		"ordered-retries": `local store, queues = DataStoreService:GetDataStore("Checkpoints"), {}
			function _G.save(key, value)
				queues[key] = queues[key] or {}
				local queue, delay = queues[key], 2
				table.insert(queue, value)
				if #queue > 1 then return end
				while queue[1] do
					if pcall(store.SetAsync, store, key, queue[1]) then table.remove(queue, 1) else task.wait(delay) delay *= 2 end
				end
			end`,
		"unknown-outcomes": `local store = DataStoreService:GetDataStore("Mailboxes")
			function _G.deliver(id, gift)
				while not pcall(store.UpdateAsync, store, "User_" .. id, function(gifts)
					gifts = gifts or {}
					if not table.find(gifts, gift) then table.insert(gifts, gift) end
					return gifts
				end) do task.wait(5) end
				return true
			end`,
	} {
		if r := check(t, lessons.Find(id), stores+script, nil); !r.Passed {
			t.Errorf("%s: %s", id, r.Message)
		}
	}
}

func BenchmarkCheckInTheGuest(b *testing.B) {
	pool := newPool(b)
	for _, l := range builtIn(b) {
		check(b, l, l.Solution, pool)
		for _, script := range []sim.Source{{Name: "starter", Text: l.Starter}, {Name: "solution", Text: l.Solution}} {
			b.Run(l.ID+"/"+script.Name, func(b *testing.B) {
				for b.Loop() {
					check(b, l, script.Text, pool)
				}
			})
		}
	}
}
