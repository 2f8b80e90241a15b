package findings

import (
	"hash/maphash"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/faults"
	"github.com/sandstore/sandstore/stores/wire"
)

// maxFindings bounds the findings of one run.
const maxFindings = 1000

// Config sets up a [Checker].
type Config struct {
	Limits *wire.Limits // those of the run
	// Silence lists what is not to be reported, in the form that [CheckSilence] takes.
	Silence []string
	// OnFinding, if set, receives each finding as it is made, and may keep it.
	OnFinding func(*Finding)
}

// Checker draws findings and a forecast from the events of one run.
type Checker struct {
	config   Config
	findings []*Finding
	sources  map[string]*source
	searches map[string]bool

	origin, now wire.Time
	started     bool
	call        call // the latest

	seed       maphash.Seed // changes no result, short of a collision in 64 bits
	sites      map[position]*site
	siteCache  [64]*site
	servers    []*server
	open       int // servers
	structures recent[structure]
	keys       recent[key]
	views      recent[view]
	reads      queueReads
	load       load
}

// New returns a checker that has seen nothing.
func New(config Config) *Checker {
	return &Checker{
		config: config, sources: map[string]*source{}, searches: map[string]bool{},
		seed: maphash.MakeSeed(), sites: map[position]*site{}, reads: queueReads{due: wire.Never},
	}
}

// Observe takes the next event of the stream.
func (c *Checker) Observe(e *sim.Event) {
	if c.now = e.Time; !c.started {
		c.started, c.origin = true, e.Time
	}
	if c.now >= c.reads.due {
		c.judgeReads(c.now.Add(-removalGrace))
	}
	if e.Kind.IsCall() {
		c.observeCall(e)
		return
	}
	if e.Server == 0 {
		return
	}
	switch e.Kind {
	case sim.Faulted:
		c.server(e.Server).lastFailure = c.now
		if e.Request != nil && e.Fault.Kind == faults.Hang && e.Fault.Delay == 0 {
			c.observeCall(e) // no other event will come of it
		}
	case sim.Log:
		c.checkTransform(e)
	case sim.ServerStarted:
		c.open++
		c.load.change(c.now, 0, 1)
	case sim.ServerClosing:
		c.server(e.Server).shutdown.began = c.now
	case sim.ServerClosed:
		c.open--
		c.load.change(c.now, 0, -1)
		c.checkClosed(c.server(e.Server))
	case sim.PlayerJoined:
		c.server(e.Server).join(c.now, e.Player)
		c.load.change(c.now, 1, 0)
	case sim.PlayerLeft, sim.PlayerKicked:
		if c.server(e.Server).leave(c.now, e.Player.UserID) {
			c.load.change(c.now, -1, 0)
		}
	}
}

// Finish makes the findings that only the end of a run shows, and returns all of
// them in order. idle says that the run ended because its scripts had nothing left to do.
func (c *Checker) Finish(idle bool) []*Finding {
	c.judgeLastReads(idle)
	return c.findings
}

// call is an event about a call, with all that is remembered of it.
type call struct {
	*sim.Event
	site   *site
	server *server
	key    *key
	view   *view

	began, ended wire.Time // of this event's part of the call, as its script sees them
	landed       bool      // it changed what the stores hold, whatever the script is told
	value        uint64    // the hash of what it writes
}

func (c *Checker) observeCall(e *sim.Event) {
	k, r := c.key(e.Request), e.Request
	v, fresh := c.view(k, e.Server)
	x := &c.call
	x.Event, x.site, x.server, x.key, x.view = e, c.site(e.File, e.Line), c.server(e.Server), k, v
	x.began, x.ended, x.landed, x.value = e.Time, e.Time, e.Changed(), 0
	switch e.Kind {
	case sim.Request:
		x.began, x.ended = e.Sent, e.Answered
	case sim.Faulted:
		x.ended = wire.Never
	}
	if r.Value != "" {
		x.value = maphash.String(c.seed, r.Value)
	}
	if e.Server == 0 { // a test or an operator, whose calls only change what is stored
		c.noteStored(x)
		return
	}
	if fresh {
		// A player's own key changes servers, but is not shared by them.
		if k.users.first == 0 || x.server.arrival(0, k.name) == nil {
			k.users.add(e.Server)
		}
		k.structure.users.add(e.Server)
		c.checkNames(x)
	}
	c.load.add(x)
	c.checkFailures(x)
	c.checkValue(x)
	c.checkOverwrite(x)
	c.checkTraffic(x)
	c.checkShutdown(x)
	if r.Kind == wire.Queue {
		c.checkQueue(x)
	}
}

// saves reports whether x is part of a call that is meant to change a key.
func (x *call) saves() bool { return x.Request.Op.Writes() || x.Request.Method == wire.UpdateAsync }

// blind reports whether x is part of a write that takes no account of what it replaces.
func (x *call) blind() bool {
	return x.Request.Method == wire.SetAsync || x.Evidence.Traits.Has(protocol.Blind)
}

// answered reports whether the stores gave x's server a reply that is no failure.
func (x *call) answered() bool { return x.Kind == sim.Request && x.Err == nil }

func (x *call) moment() moment { return moment{x.site, x.Server, x.Time} }

// moment says where and when something happened.
type moment struct {
	site   *site
	server int
	time   wire.Time
}

// report makes a finding, unless the place has had it or silences it. k may be nil.
func (c *Checker) report(rule *Rule, at moment, k *key, message string, evidence ...string) {
	if !at.site.wants(rule) {
		return
	}
	if at.site.settled |= rule.bit; len(c.findings) == maxFindings {
		return
	}
	f := &Finding{
		ID: rule.ID, DataLoss: rule.DataLoss, File: at.site.file, Line: at.site.line, Server: at.server, Time: at.time,
		Message: message, Evidence: evidence, Fix: rule.Fix,
	}
	if k != nil {
		f.Structure, f.Name, f.Scope, f.Key = k.structure.kind, k.structure.name, k.structure.scope, k.name
	}
	c.findings = append(c.findings, f)
	if c.config.OnFinding != nil {
		c.config.OnFinding(f)
	}
}
