package examples_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/faults"
	"github.com/sandstore/sandstore/sim/project"
	"github.com/sandstore/sandstore/sim/scenario"
)

// symptoms says how each bug shows.
var symptoms = map[string]string{
	"defaults-over-failed-load": "the profile was wiped",
	"no-bind-to-close":          "was not saved",
	"purchase-granted-twice":    "three packs of 100 gems were bought",
	"queue-item-twice":          "five prizes of 100 coins were won",
	"refund-after-landed-write": "the wallet and the mailbox do not add up",
	"retries-out-of-order":      "was saved over stage",
	"server-hop":                "coins were lost",
	"side-effect-in-transform":  "holds the wrong number of swords",
}

func TestEachBugIsFoundAndEachFixHolds(t *testing.T) {
	folders, err := filepath.Glob("bugs/*")
	if err != nil || len(folders) != len(symptoms) {
		t.Fatalf("found %v (%v), want a folder for each of %d symptoms", folders, err, len(symptoms))
	}
	for name, symptom := range symptoms {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			bug := search(t, filepath.Join("bugs", name, "show-bug.luau"), 100)
			if bug.Failure == nil || !strings.Contains(bug.Failure.Message, symptom) {
				t.Errorf("want %q within 100 seeds, got %v", symptom, bug.Failure)
			}
			fix := search(t, filepath.Join("bugs", name, "fixed.scenario.luau"), 1000)
			if fix.Passed != 1000 {
				t.Errorf("the fix passed only %d seeds:\n%v", fix.Passed, fix.Failure)
			}
			if bug.World.Faults != fix.World.Faults {
				t.Errorf("the bug meets %v, but the fix %v", bug.World.Faults, fix.World.Faults)
			}
			for _, f := range fix.Findings {
				t.Errorf("the fix has a finding: %v", f)
			}
		})
	}
}

// search runs the one test of a scenario, with the faults that its comment names.
func search(t *testing.T, path string, seeds int) *scenario.Result {
	source, err := project.ReadText(path)
	if err != nil {
		t.Fatal(err)
	}
	world := sim.DefaultConfig()
	if world.Faults, err = faults.ParsePreset(regexp.MustCompile(`faults=(\w+)`).FindStringSubmatch(source)[1]); err != nil {
		t.Fatal(err)
	}
	results, err := scenario.Check(t.Context(), project.Loader{}, path, scenario.Options{World: world, Seeds: seeds})
	if err != nil || len(results) != 1 {
		t.Fatalf("%s gave %d results: %v", path, len(results), err)
	}
	return results[0]
}
