package opencloud

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
)

// attachWait is how long a request waits for a room that is between two sessions.
const attachWait = 5 * time.Second

// SessionRoom is the [Room] of a world's live session, and of those that follow
// it. Tasks run where the session's scripts do: give it a sandbox.
type SessionRoom struct {
	current atomic.Pointer[attachment]
	visits  visitQueue
}

type attachment struct {
	session  *sim.Session // nil before the first
	limits   wire.Limits
	replaced chan struct{}

	// For the session's goroutine.
	game  *protocol.Node
	tasks map[int]*execution // by server
}

// NewSessionRoom returns a room that waits for [SessionRoom.Attach].
func NewSessionRoom() *SessionRoom {
	r := &SessionRoom{}
	r.current.Store(&attachment{limits: wire.DefaultLimits(), replaced: make(chan struct{})})
	return r
}

// Attach makes a session the room's, and names the game whose modules tasks can
// require, which may be nil. Tasks of an earlier session fail. Call it on the
// session's goroutine.
func (r *SessionRoom) Attach(session *sim.Session, game *protocol.Node) {
	if a := r.current.Load(); a.session == session {
		a.game = game
		return
	}
	close(r.current.Swap(&attachment{
		session: session, limits: session.Universe().Limits(), replaced: make(chan struct{}),
		game: game, tasks: map[int]*execution{},
	}).replaced)
}

// Observe must be given the session's events, in which it finds the logs of tasks.
func (r *SessionRoom) Observe(e *sim.Event) {
	var kind string
	switch e.Kind {
	case sim.Print:
		kind = "OUTPUT"
	case sim.Warn:
		kind = "WARNING"
	case sim.Log, sim.Error:
		kind = "ERROR"
	default:
		return
	}
	if x := r.current.Load().tasks[e.Server]; x != nil {
		x.Log(LogLine{e.Time, kind, e.Text})
		if e.Kind == sim.Error && e.Cause != protocol.Thrown {
			x.cause, x.causeText = e.Cause, e.Text
		}
	}
}

// Limits implements [Room].
func (r *SessionRoom) Limits() *wire.Limits { return &r.current.Load().limits }

// enter runs fn on the goroutine of the present session, or of the next.
func (r *SessionRoom) enter(ctx context.Context, fn func(*attachment) error) (err error) {
	for {
		a := r.current.Load()
		if a.session != nil && a.session.Do(func() {
			if err = ctx.Err(); err == nil {
				err = fn(a)
			}
		}) == nil {
			return err
		}
		select {
		case <-a.replaced:
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(attachWait):
			return sim.ErrClosed
		}
	}
}

// Publish implements [Room].
func (r *SessionRoom) Publish(ctx context.Context, topic, message string) error {
	return r.enter(ctx, func(a *attachment) error { return a.session.Publish(topic, message) })
}

// execution is a task on its server.
type execution struct {
	Task
	cause     protocol.Cause // why the engine last stopped one of its threads
	causeText string

	outcome Outcome
	err     error
	ended   chan struct{}
}

var errRoomStopped = errors.New("the room's servers were stopped while the task ran")

// Execute implements [Room].
func (r *SessionRoom) Execute(ctx context.Context, task Task) (Outcome, error) {
	x := &execution{Task: task, ended: make(chan struct{})}
	var host *attachment
	var server *sim.Server
	err := r.enter(ctx, func(a *attachment) (err error) {
		if server, err = a.session.Start(a.game, sim.ServerOptions{NoScripts: true}); err == nil {
			host = a
			a.run(server, x)
		}
		return err
	})
	if err != nil {
		return Outcome{}, err
	}
	select {
	case <-x.ended:
	case <-host.replaced:
	case <-ctx.Done():
		_ = host.session.Do(server.Crash) // a session that has closed has no servers
	}
	select {
	case <-x.ended:
		return x.outcome, x.err
	default:
		return Outcome{}, errRoomStopped
	}
}

func (a *attachment) run(server *sim.Server, x *execution) {
	a.tasks[server.ID()] = x
	end := func(outcome Outcome, closeServer func()) {
		if a.tasks[server.ID()] == nil {
			return
		}
		delete(a.tasks, server.ID())
		x.outcome, x.outcome.Time = outcome, a.session.Now()
		closeServer()
		x.err = a.session.Checkpoint()
		close(x.ended)
	}
	// The deadline waits on the task's own server, so it follows the room's clock and goes with the task.
	server.Eval("task.wait(...)", "["+formatSeconds(x.Timeout)+"]", func(_ string, err error) {
		if err == nil {
			end(Outcome{TimedOut: true}, server.Crash)
		}
	})
	server.Execute(x.Script, x.Arguments, func(results string, err error) {
		outcome := Outcome{Results: results}
		if err != nil {
			outcome.Error, outcome.TooLarge = err.Error(), err.Error() == protocol.ResultsTooLarge
			if x.causeText != "" {
				outcome.Error, outcome.TimedOut = x.causeText, x.cause == protocol.Timeout
			}
		}
		end(outcome, server.Shutdown)
	})
}
