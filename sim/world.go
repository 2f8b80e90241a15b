package sim

import (
	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

// World is a universe and its clock.
type World struct {
	config   Config
	universe *stores.Universe
	now      wire.Time
	busy     bool // it has an open session
}

// New returns a world whose clock stands at config.Start.
func New(config Config) *World {
	w := &World{config: config, universe: config.Universe, now: config.Start}
	if w.universe == nil {
		w.universe = stores.New(config.Limits)
	}
	w.setUsers(0, 0)
	return w
}

// Now returns the virtual time.
func (w *World) Now() wire.Time { return w.now }

// Universe returns the stores. Their methods take the time: pass Now.
func (w *World) Universe() *stores.Universe { return w.universe }

// Usage describes each of the experience's quotas, now and at its peak. The
// budgets of servers come with their events instead.
func (w *World) Usage() []quota.Use { return w.universe.Usage(w.now) }

// setUsers tells the stores how many players the servers have, and have had.
func (w *World) setUsers(players, ever int) {
	w.universe.SetUsers(w.now, players+w.config.OtherUsers, ever+w.config.OtherUsers)
}
