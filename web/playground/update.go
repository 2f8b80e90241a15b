package playground

import (
	"maps"
	"reflect"
	"strconv"

	"github.com/sandstore/sandstore/web/playground/internal/room"
	"github.com/sandstore/sandstore/web/playground/internal/view"
)

// update brings the page from the last update, or from nothing, to the present.
type update struct {
	Phase     room.Phase        `json:"phase"`
	Fragments map[string]string `json:"fragments"` // the new contents of elements, by id
	Keep      int               `json:"keep"`      // how many of its last lines of output stay
	Lines     string            `json:"lines"`     // and those that follow them

	// These are left out unless they have changed.
	Dials   *dials      `json:"dials,omitempty"`
	Marks   []room.Mark `json:"marks,omitzero"`
	Project []room.File `json:"project,omitempty"` // the editor shows it, and forbids edits
}

// dials are the positions of the world's controls.
type dials struct {
	Speed    float64  `json:"speed"`
	Paused   bool     `json:"paused"`
	Seed     string   `json:"seed"`
	LastSeed string   `json:"lastSeed"`
	Faults   string   `json:"faults"`
	Switches []string `json:"switches"` // those that are on
}

func dialsOf(s *room.State) *dials {
	d := &dials{Speed: s.Dials.Speed, Paused: s.Dials.Paused, LastSeed: strconv.FormatUint(s.Seed, 10), Faults: s.Dials.Faults, Switches: []string{}}
	if s.Dials.Seed != nil {
		d.Seed = strconv.FormatUint(*s.Dials.Seed, 10)
	}
	for i, on := range s.Dials.Switches {
		if on {
			d.Switches = append(d.Switches, room.AllSwitches[i].Name)
		}
	}
	return d
}

// shown is what a page has been sent.
type shown struct {
	state     room.State
	fragments map[string]string
}

// advance returns the update that takes the page to state and its size, or nil if it is there.
func (p *shown) advance(state *room.State, access view.Access) (u *update, bytes int) {
	old, first := &p.state, p.fragments == nil
	all, lines := view.Fragments(state, access), state.Output.Since(old.Output.End())
	u = &update{Phase: state.Phase, Fragments: maps.Clone(all), Keep: len(state.Output.Lines) - len(lines), Lines: view.Lines(lines)}
	maps.DeleteFunc(u.Fragments, func(id, html string) bool { return !first && p.fragments[id] == html })
	if d := dialsOf(state); !reflect.DeepEqual(d, dialsOf(old)) {
		u.Dials = d
	}
	if state.Project != old.Project && state.Project != nil {
		u.Project = state.Project.Files
	}
	if state.Output.Began() != old.Output.Began() || len(state.Output.Marks) != len(old.Output.Marks) {
		u.Marks = append([]room.Mark{}, state.Output.Marks...)
	}
	same := len(u.Fragments)+len(lines) == 0 && u.Phase == old.Phase && u.Dials == nil && u.Project == nil && u.Marks == nil
	if p.state, p.fragments = *state, all; same {
		return nil, 0
	}
	return u, len(u.Lines) + len(u.Fragments["servers"])
}
