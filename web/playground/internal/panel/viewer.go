// Package panel is the playground's live views of a room.
package panel

import (
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

// Site is the world that the panels look at and edit. A *sim.Session is one.
type Site interface {
	Now() wire.Time
	Universe() *stores.Universe
	Apply(*wire.Request, *wire.Reply)
}

// Recorder keeps what the panels need of a room's events, in bounded memory.
type Recorder struct{}

// NewRecorder returns a recorder for the events of a universe.
func NewRecorder(*stores.Universe) *Recorder { return &Recorder{} }

// Observe takes in the next event.
func (r *Recorder) Observe(*sim.Event) {}

// Action is what static/panel/panel.js sends when a visitor does something.
type Action struct {
	Panel  Name              `json:"panel"`
	Name   string            `json:"name"`
	Fields map[string]string `json:"fields"`
}

// Name identifies a panel.
type Name string

// The panels.
const (
	Keys       Name = "keys"
	Quotas     Name = "quotas"
	Charts     Name = "charts"
	Timeline   Name = "timeline"
	Operations Name = "operations"
)

// Viewer is what one page is looking at.
type Viewer struct{}

// NewViewer returns the viewer of a page that has just connected.
func NewViewer() *Viewer { return &Viewer{} }

// Act carries out an action. What comes of it, a failure too, shows in its panel.
func (v *Viewer) Act(*Recorder, Site, Action) {}

// Render returns the HTML of the panels that are visible and have changed.
func (v *Viewer) Render(*Recorder, Site) map[Name]string { return nil }

// Replay makes the timeline show a finished run, filtered by key unless that is empty.
func (v *Viewer) Replay(title string, run *Recorder, key string) {}
