package room

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/findings"
	"github.com/sandstore/sandstore/sim/ops/monitor"
	"github.com/sandstore/sandstore/sim/report"
	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/opencloud"
	"github.com/sandstore/sandstore/web/playground/internal/panel"
)

const (
	stopGrace    = time.Second // the real time that stopped servers get for their shutdown
	publishEvery = 50 * time.Millisecond
	retryEvery   = time.Second // while the room cannot be saved
)

var errSlowShutdown = errors.New("the servers took too long to shut down")

// keeper is the part of a room that belongs to its goroutine.
type keeper struct {
	room     *Room
	house    *House
	storage  *storage
	share    share
	console  console
	recorder *panel.Recorder
	api      *opencloud.SessionRoom
	dials    Dials
	seats    map[Seat]*seat // nil but in the shared room

	blank, game *Game // without scripts, and of the latest run
	seed        uint64
	clock       wire.Time     // between sessions
	flowing     bool          // until a new room is used, its clock rests, so that runs repeat
	unskipped   time.Duration // of a skip that outlasted its session
	revision    int
	published   time.Time

	sitting
}

// sitting is what a keeper knows of its present session.
type sitting struct {
	ctx      context.Context
	session  *sim.Session
	checker  *findings.Checker
	up       []*sim.Server
	launched bool // it has started the game
	stirred  bool // it has had an event
	used     bool // it has had a server
	racing   bool // it goes as "sandstore run" would
	stopped  time.Time

	// In the shared room:
	tenants  map[int]*tenant // by server
	starting *seat           // whose server is about to start
	held     int             // in the stores, at the last event
}

func newKeeper(h *House, s *storage) (*keeper, error) {
	settings, err := h.config.Settings(nil)
	if err != nil {
		return nil, err
	}
	if err := s.open(settings.World.Limits); err != nil {
		return nil, err
	}
	k := &keeper{house: h, storage: s, share: share{turns: h.turns}, console: console{limits: &h.config.Limits}, blank: &Game{Settings: settings}}
	k.game, k.seed, k.api = k.blank, settings.World.Seed, opencloud.NewSessionRoom()
	k.adopt()
	return k, nil
}

// adopt begins with the universe that the storage has just opened.
func (k *keeper) adopt() {
	k.clock, k.flowing, k.unskipped = k.blank.World.Start, false, 0
	if clock, kept := k.storage.clock(); kept && (!k.blank.StartGiven || clock > k.clock) {
		k.clock = clock
	}
	k.recorder = panel.NewRecorder(k.storage.universe)
	k.recorder.Monitor = monitor.New(k.storage.universe, k.game.Alerts)
	k.console.clear(k.clock, k.game)
	for _, s := range k.seats {
		s.stored = 0
		s.console.clear(k.clock, k.game)
	}
	k.revision++
}

// serve holds one session after another, until the room closes.
func (k *keeper) serve() error {
	for k.room.ctx.Err() == nil {
		ctx, o := k.room.takeOrder()
		if err := k.hold(ctx, o); err != nil {
			k.halt(ctx, err)
		}
	}
	return k.storage.close()
}

// halt shows an error, and nothing that may not be durable, for a while.
func (k *keeper) halt(ctx context.Context, err error) {
	s := *k.room.State()
	k.console.Output = s.Output
	k.console.Lines = slices.Clip(s.Output.Lines)
	if text := "Stopped: " + err.Error() + "."; len(s.Output.Lines) == 0 || s.Output.Lines[len(s.Output.Lines)-1].Text != text {
		k.say(Failure, text)
	}
	s.Phase, s.Servers, s.Output, s.Stale = Ready, nil, k.console.Output, make(chan struct{})
	k.publishAs(&s)
	k.room.offer(ctx, nil, err)
	select {
	case <-ctx.Done():
	case <-time.After(retryEvery):
	}
}

// hold carries out an order, and serves its session until a restart, or until it
// has had servers and they have all closed. The error is for a room that cannot
// be saved.
func (k *keeper) hold(ctx context.Context, o order) error {
	if err := k.prepare(o); err != nil {
		return err
	}
	session, err := sim.New(k.worldConfig()).Open(ctx)
	if err != nil {
		return err
	}
	k.sitting = sitting{ctx: ctx, session: session, launched: o.game != nil, tenants: map[int]*tenant{}, held: k.storage.universe.Held()}
	k.checker = findings.New(findings.Config{Limits: &k.game.World.Limits, Silence: k.game.Silence, OnFinding: k.addFinding})
	k.racing = k.launched && !o.live && k.speed() == 0 && !k.game.local
	k.applyPace()
	k.applyFaults()
	session.Skip(k.unskipped)
	k.api.Attach(session, k.game.Job.Root)
	k.room.offer(ctx, session, nil)

	idle := k.play(o)
	_, _, k.unskipped = session.Pace()
	if ctx.Err() != nil {
		k.unskipped = 0
	}
	session.SetSpeed(0)
	k.clock = session.Now()
	summary, err := session.Close()
	if k.used { // or else the clock stays, so that a run after Reset repeats
		k.clock = session.Now()
	}
	k.checker.Finish(idle)
	launched := k.launched
	k.sitting = sitting{}
	if err != nil {
		k.say(Failure, "Stopped: "+err.Error()+".")
	} else if launched {
		k.conclude(summary, idle)
	}
	return k.checkpoint()
}

func (k *keeper) prepare(o order) error {
	if o.reset {
		if !k.game.local {
			k.game = k.blank
		}
		k.dials.Paused = false
		if err := k.storage.empty(k.game.World.Limits); err != nil {
			return err
		}
		k.adopt()
	}
	if o.game == nil {
		return nil
	}
	if !reflect.DeepEqual(o.game.Alerts, k.game.Alerts) {
		k.recorder.Monitor = monitor.New(k.storage.universe, o.game.Alerts)
	}
	k.game, k.seed, k.dials.Paused, k.unskipped = o.game, o.game.World.Seed, false, 0
	if k.dials.Seed != nil {
		k.seed = *k.dials.Seed
	}
	world, ignored := &k.game.World, k.game.Ignored
	switch {
	case !k.game.StartGiven || world.Start == k.blank.World.Start:
	case world.Start >= k.clock:
		k.clock = world.Start
	case k.storage.universe.Held() == 0:
		if err := k.storage.empty(world.Limits); err != nil {
			return err
		}
		k.adopt()
		k.clock = world.Start
	default:
		ignored = append(slices.Clip(ignored), "start (the clock is past it; Reset turns it back)")
	}
	k.storage.universe.SetLimits(world.Limits)
	k.flowing, k.share.debt = true, min(k.share.debt, fullCredit/2)
	k.console.clear(k.clock, k.game)
	for _, warning := range k.game.warnings {
		k.say(Warning, warning)
	}
	if len(ignored) > 0 {
		k.say(Warning, "The playground ignores these settings: "+strings.Join(ignored, ", "))
	}
	return nil
}

func (k *keeper) worldConfig() sim.Config {
	c, limits := k.game.World, &k.house.config.Limits
	c.Seed, c.Start, c.Universe, c.Sandbox = k.seed, k.clock, k.storage.universe, k.house.guests
	c.Fuel, c.InstantSteps, c.Memory = min(c.Fuel, limits.Fuel), min(c.InstantSteps, limits.InstantSteps), min(c.Memory, limits.ScriptBytes)
	if k.shared() {
		c.Fuel, c.InstantSteps = min(c.Fuel, seatFuel), min(c.InstantSteps, seatInstantSteps)
		c.Isolate = true
		c.StoreMemory = 0 // the stores have their capacity
	}
	c.OnEvent, c.Checkpoint, c.Working = k.observe, k.checkpoint, k.working
	return c
}

// play reports whether the session has ended because nothing was pending.
func (k *keeper) play(o order) (idle bool) {
	deserted := func() bool { return k.used && len(k.up) == 0 }
	if k.launched {
		job := k.game.Job
		if o.live {
			job.Servers = 1
		}
		k.checker.AddProgram(job.Root)
		if err := k.session.Launch(job); err != nil {
			if !errors.Is(err, sim.ErrSyntax) && !errors.Is(err, sim.ErrClosed) {
				k.say(Failure, "The servers did not start: "+err.Error()+".")
			}
			k.launched = false // there is nothing to sum up
			return false
		}
	}
	if k.racing {
		switch k.session.Run(k.game.Job.For, func() bool { return !k.racing || deserted() }) {
		case sim.Idle:
			return true
		case sim.TimeUp:
			if k.game.ForGiven {
				return false
			}
			k.say(Note, "The game is still busy after "+report.Duration(k.game.Job.For)+", and carries on in real time.")
			k.stayUp()
		}
	}
	done := func() bool {
		if k.stirred && !k.flowing {
			k.stayUp()
		}
		return deserted()
	}
	if k.shared() {
		k.serveSeats(done)
	} else {
		k.session.Serve(done)
	}
	return false
}

func (k *keeper) conclude(summary *sim.Summary, idle bool) {
	summary.Quotas = nil // the gauges show them
	text := strings.TrimSpace(report.Summary(summary))
	if idle {
		text += "\nTo keep the servers up, choose a speed other than Auto, or add a server."
	}
	k.say(Summary, text)
}

func (k *keeper) observe(e *sim.Event) {
	switch e.Kind {
	case sim.ServerStarted:
		k.used, k.up = true, append(k.up, k.session.Server(e.Server))
	case sim.ServerClosed:
		k.up = slices.DeleteFunc(k.up, func(s *sim.Server) bool { return s.ID() == e.Server })
	}
	k.revision++
	k.stirred = true
	k.console.add(e)
	if k.shared() {
		k.observeSeats(e)
	}
	k.api.Observe(e)
	k.recorder.Observe(e)
	k.recorder.Monitor.Observe(e)
	k.checker.Observe(e)
}

// working is called every few milliseconds of work, also inside a long step.
func (k *keeper) working() {
	shown := k.room.State().Output
	firstLine := len(k.console.Lines) > 0 && shown.End() <= k.console.Began()
	if (firstLine || time.Since(k.published) >= publishEvery) && k.save() == nil {
		k.publish()
	}
	k.share.worked(k.ctx)
}

func (k *keeper) checkpoint() error {
	k.share.mayRest()
	if err := k.save(); err != nil {
		return err
	}
	k.publish()
	switch {
	case k.session == nil || k.ctx.Err() == nil:
	case k.stopped.IsZero():
		k.stopped = time.Now()
	case len(k.up) > 0 && time.Since(k.stopped) > stopGrace:
		return errSlowShutdown
	}
	return nil
}

func (k *keeper) save() error { return k.storage.commit(k.now()) }

func (k *keeper) now() wire.Time {
	if k.session == nil {
		return k.clock
	}
	return k.session.Now()
}

// say adds a line of the playground's own to the output.
func (k *keeper) say(tone Tone, text string) { k.console.write(Line{Tone: tone, Text: text}, k.now()) }
