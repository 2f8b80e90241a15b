package room

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/sandstore/sandstore/runtime/sandbox"
	"github.com/sandstore/sandstore/stores/wire"
)

// waitingOrders bounds the orders that wait for a run to stop.
const waitingOrders = 8

// State is all that a watcher sees of a room at one moment. It is never changed.
type State struct {
	Running bool
	Now     wire.Time
	Output  Output
	Keys    Keys
	Usage   Usage

	// Stale is closed once there is a newer State.
	Stale chan struct{}
}

// Room is one visitor's universe. It is safe for concurrent use.
type Room struct {
	id     string
	config *Config
	ctx    context.Context // done when the room closes
	orders chan func()
	state  atomic.Pointer[State]

	mu   sync.Mutex
	stop context.CancelFunc // of the latest order

	session *session // only the room's goroutine touches it
}

func newRoom(ctx context.Context, id string, config *Config, guests *sandbox.Pool) *Room {
	r := &Room{id: id, config: config, ctx: ctx, orders: make(chan func(), waitingOrders), stop: func() {}}
	r.session = newSession(&config.Limits, guests, r.publish)
	return r
}

// serve is the room's goroutine.
func (r *Room) serve() {
	for r.ctx.Err() == nil {
		select {
		case order := <-r.orders:
			order()
		case <-r.ctx.Done():
		}
	}
}

func (r *Room) publish(s *State) {
	s.Stale = make(chan struct{})
	if old := r.state.Swap(s); old != nil {
		close(old.Stale)
	}
}

// ID returns the secret that lets a visitor back in.
func (r *Room) ID() string { return r.id }

// State returns the latest state.
func (r *Room) State() *State { return r.state.Load() }

// Closed is done once the room has closed.
func (r *Room) Closed() <-chan struct{} { return r.ctx.Done() }

// Run stops the present run and starts the files, at a speed as in sim.Config.
// It does not wait for either. After an error, nothing has changed.
func (r *Room) Run(files []File, speed float64) error {
	limits := &r.config.Limits
	if speed != 0 && speed < 1 {
		return errors.New("the speed must be at least 1, or 0 for as fast as possible")
	}
	loaded, err := limits.load(files)
	if err != nil {
		return err
	}
	job, ignored, err := r.config.Plan(settingsScript(loaded))
	if err != nil {
		return err
	}
	if err := limits.checkJob(job); err != nil {
		return err
	}
	job.Root = loaded.Root
	return r.order(func(ctx context.Context) { r.session.run(ctx, job, speed, ignored) })
}

// Reset stops the present run, empties the stores and turns back the clock.
func (r *Room) Reset() error {
	return r.order(func(context.Context) { r.session.reset() })
}

// Stop ends the present run, if there is one.
func (r *Room) Stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stop()
}

// order has the room's goroutine do something, and stops what it was told before.
func (r *Room) order(do func(context.Context)) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	ctx, cancel := context.WithCancel(r.ctx)
	select {
	case r.orders <- func() { do(ctx) }:
		r.stop()
		r.stop = cancel
		return nil
	default:
		cancel()
		return errors.New("an earlier run is still stopping; try again in a moment")
	}
}
