package findings

import (
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

// load measures what a run asks of the stores, and for how many players.
type load struct {
	requests [wire.NumBudgets]int
	units    int
	shared   []sharedPeak

	players, servers         int
	mostPlayers, mostServers int
	changed                  wire.Time
	playerMinutes            float64
}

// sharedPeak is the most that was asked of a fixed limit, for a subject that several servers use.
type sharedPeak struct {
	quota.Charge
	key *key
}

// change adds players or servers.
func (l *load) change(now wire.Time, players, servers int) {
	// The conversion keeps the product from being fused with the sum.
	l.playerMinutes += float64(now.Sub(l.changed).Minutes() * float64(l.players))
	l.changed, l.players, l.servers = now, l.players+players, l.servers+servers
	l.mostPlayers, l.mostServers = max(l.mostPlayers, l.players), max(l.mostServers, l.servers)
}

// brief reports whether the players stayed less than the minute by which rates are counted.
func (l *load) brief() bool { return l.playerMinutes < float64(l.mostPlayers) }

func (l *load) add(x *call) {
	r := x.Request
	switch {
	case x.Kind != sim.Request && x.Kind != sim.Dropped && x.Kind != sim.Lost, r.Method == wire.OnUpdate:
	case !r.Kind.IsMemory():
		// An UpdateAsync pays for one write, however many conflicts it meets.
		if !x.answered() || !x.Reply.Conflict {
			budget, cost := r.Budget()
			l.requests[budget] += cost
		}
	case x.answered():
		l.units += x.Reply.Units
	default:
		l.units++
	}
	if x.key.structure.users.shared {
		l.addShared(x)
	}
}

func (l *load) addShared(x *call) {
charges:
	for _, charge := range x.Charges {
		whole := charge.Name == quota.PartitionUnits
		if !perKey(charge.Name, x.Request.Kind) || !whole && !x.key.users.shared {
			continue
		}
		for i := range l.shared {
			if peak := &l.shared[i]; peak.Name == charge.Name {
				if charge.Used > peak.Used {
					*peak = sharedPeak{charge, x.key}
				}
				continue charges
			}
		}
		l.shared = append(l.shared, sharedPeak{charge, x.key})
	}
}
