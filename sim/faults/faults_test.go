package faults_test

import (
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/sandstore/sandstore/sim/faults"
)

func TestShrinkFindsExactlyWhatIsNeeded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var all, needed []faults.ID
		for id, kind := range rapid.SliceOfN(rapid.IntRange(0, 9), 0, 60).Draw(t, "kinds") {
			if all = append(all, faults.ID(id)); kind == 9 {
				needed = append(needed, faults.ID(id))
			}
		}
		got, minimal := faults.Shrink(all, 1000, func(only []faults.ID) ([]faults.ID, bool) {
			return only, !slices.ContainsFunc(needed, func(id faults.ID) bool { return !slices.Contains(only, id) })
		})
		if !minimal || !slices.Equal(got, needed) {
			t.Fatalf("got %v (minimal: %v), want %v", got, minimal, needed)
		}
	})
}

// hits returns the injections into 200 calls on one key, with that many calls on other keys before each.
func hits(seed uint64, only []faults.ID, others int) (ids []faults.ID) {
	in := faults.NewInjector(seed, only)
	in.SetPreset(faults.Chaos)
	for range 200 {
		for other := range others {
			in.Decide(0, &faults.Call{Server: 1, Service: faults.DataStore, Op: "SetAsync", Key: strconv.Itoa(other)})
		}
		if hit := in.Decide(0, &faults.Call{Server: 1, Service: faults.DataStore, Op: "SetAsync", Key: "k"}); hit.Kind != 0 {
			ids = append(ids, hit.ID)
		}
	}
	return ids
}

func TestInjectionsKeepTheirIdentity(t *testing.T) {
	all := hits(1, nil, 0)
	if len(all) < 10 || slices.Equal(all, hits(2, nil, 0)) {
		t.Fatalf("seed 1 gave %v", all)
	}
	if got := hits(1, nil, 3); !slices.Equal(got, all) {
		t.Errorf("calls on other keys moved the faults: %v, want %v", got, all)
	}
	if got := hits(1, all[3:6], 0); !slices.Equal(got, all[3:6]) {
		t.Errorf("a subset gave %v, want %v", got, all[3:6])
	}
}

func TestDecidingAllocatesNothing(t *testing.T) {
	in := faults.NewInjector(1, nil)
	in.SetPreset(faults.Chaos)
	if n := testing.AllocsPerRun(1000, func() { in.Decide(0, &faults.Call{Server: 1, Service: faults.DataStore, Op: "SetAsync"}) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestPresetsOnlyLoseAndDelayMessages(t *testing.T) {
	for seed := range uint64(20) {
		in := faults.NewInjector(seed, nil)
		in.SetPreset(faults.Chaos)
		for range 50 {
			if hit := in.Decide(0, &faults.Call{Server: 1, Service: faults.Messaging, Op: faults.SubscribeAsync}); hit.Err != nil {
				t.Fatalf("seed %d gave %v", seed, hit)
			}
		}
	}
}
