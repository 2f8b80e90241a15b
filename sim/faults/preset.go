package faults

import (
	"errors"
	"slices"
	"time"

	"github.com/sandstore/sandstore/stores/wire"
)

// Preset is a standing mix of faults.
type Preset uint8

// The presets.
const (
	None  Preset = iota
	Flaky        // a bad day: a few calls fail or are slow
	Chaos        // many do, some time out, and the stores have outages
)

var presetNames = []string{"none", "flaky", "chaos"}

func (p Preset) String() string { return presetNames[p] }

// ParsePreset finds a preset by its name. The error lists the names.
func ParsePreset(name string) (Preset, error) {
	if p := slices.Index(presetNames, name); p >= 0 {
		return Preset(p), nil
	}
	return None, errors.New("none, flaky or chaos")
}

// ingredients are what presets are made of, each with its highest rate in percent
// and its longest delay in seconds.
var ingredients = []struct {
	Fault
	rate, delay [Chaos + 1]int
	spells      bool
}{
	{Fault: Fault{Kind: Fail, Service: DataStore}, rate: [...]int{0, 0, 40}, spells: true},
	{Fault: Fault{Kind: Fail, Service: MemoryStore}, rate: [...]int{0, 0, 40}, spells: true},
	{Fault: Fault{Kind: Fail}, rate: [...]int{0, 10, 25}},
	{Fault: Fault{Kind: Fail, Status: "KeyThrottled"}, rate: [...]int{0, 2, 5}},
	{Fault: Fault{Kind: Fail, Status: "RequestThrottled"}, rate: [...]int{0, 2, 5}},
	{Fault: Fault{Kind: CommitThenFail}, rate: [...]int{0, 8, 25}},
	{Fault: Fault{Kind: Slow}, rate: [...]int{0, 10, 25}, delay: [...]int{0, 3, 10}},
	{Fault: Fault{Kind: Hang}, rate: [...]int{0, 0, 2}, delay: [...]int{0, 0, 30}},
	{Fault: Fault{Kind: LoseMessage}, rate: [...]int{0, 5, 30}},
	{Fault: Fault{Kind: DelayMessage}, rate: [...]int{0, 10, 30}, delay: [...]int{0, 5, 30}},
}

// SetPreset replaces the preset. The seed leaves out about a quarter of its
// ingredients, since one fault can hide another's bug, and picks the others' rates.
func (in *Injector) SetPreset(p Preset) {
	in.rules = slices.DeleteFunc(in.rules, func(r *Rule) bool { return r.Number < 0 })
	for i, ingredient := range ingredients {
		draw, f := mix(in.seed, uint64(i)), ingredient.Fault
		if ingredient.rate[p] == 0 || draw%4 == 0 {
			continue
		}
		f.Rate = float64(ingredient.rate[p]*int(20+draw/4%81)) / 10_000
		f.Delay = time.Duration(ingredient.delay[p]) * time.Second
		r := newRule(0, -1-i, f)
		r.varied, r.spells = f.Kind == Slow || f.Kind == DelayMessage, ingredient.spells
		in.rules = append(in.rules, r)
	}
}

// An outage of a preset lies somewhere within one period.
const (
	outagePeriod   = 2 * time.Minute
	shortestOutage = 2 * time.Second
	longestOutage  = 20 * time.Second
)

func (in *Injector) inOutage(now wire.Time, r *Rule) bool {
	since := time.Duration(now)
	draw := mix(mix(in.seed, uint64(r.Number)), uint64(since/outagePeriod))
	length := shortestOutage + time.Duration(mix(draw, 1)%uint64(longestOutage-shortestOutage))
	begins := time.Duration(mix(draw, 2) % uint64(outagePeriod-length))
	return fraction(draw) < r.Rate && since%outagePeriod >= begins && since%outagePeriod < begins+length
}
