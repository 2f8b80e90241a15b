package room

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sandstore/sandstore/sim/faults"
)

// Switch is a fault that stays in force until it is switched off.
type Switch struct {
	Name, Label string
	fault       faults.Fault
}

// AllSwitches lists the switches.
var AllSwitches = [...]Switch{
	{"data-outage", "Data store outage", faults.Fault{Kind: faults.Fail, Service: faults.DataStore}},
	{"memory-outage", "Memory store outage", faults.Fault{Kind: faults.Fail, Service: faults.MemoryStore}},
	{"commit-then-fail", "Writes land, but report failure", faults.Fault{Kind: faults.CommitThenFail}},
	{"slow", "Calls take 10 seconds longer", faults.Fault{Kind: faults.Slow}},
	{"lose-message", "Messages are lost", faults.Fault{Kind: faults.LoseMessage}},
}

// Switches says which of AllSwitches are on.
type Switches [len(AllSwitches)]bool

// AnyOn reports whether one of the switches with those names is on.
func (s Switches) AnyOn(names []string) bool {
	for i, on := range s {
		if on && slices.Contains(names, AllSwitches[i].Name) {
			return true
		}
	}
	return false
}

func (k *keeper) setSwitch(c Command) error {
	at := slices.IndexFunc(AllSwitches[:], func(s Switch) bool { return s.Name == c.Value })
	if at < 0 {
		return fmt.Errorf("unknown fault switch %.40q", c.Value)
	}
	k.dials.Switches[at] = c.Do == "switch-on"
	k.applyFaults()
	return nil
}

func (k *keeper) setPreset(c Command) error {
	preset, err := faults.ParsePreset(c.Value)
	if err == nil {
		k.dials.Faults = preset.String()
		k.applyFaults()
	}
	return err
}

// preset names the preset that was chosen, on the page or in the settings.
func (k *keeper) preset() string { return cmp.Or(k.dials.Faults, k.game.World.Faults.String()) }

func (k *keeper) applyFaults() {
	injector := k.session.Faults()
	injector.Clear()
	preset, _ := faults.ParsePreset(k.preset()) // it is a preset's own name
	injector.SetPreset(preset)
	for i, on := range k.dials.Switches {
		if on {
			_, _ = injector.Add(k.now(), AllSwitches[i].fault) // each of them is valid
		}
	}
}
