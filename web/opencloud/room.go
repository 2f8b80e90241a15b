package opencloud

import (
	"context"
	"time"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

// Room is a running world, as Open Cloud needs it. Its methods are called from
// many goroutines. An error of theirs that is no *wire.Error says that the room
// is unavailable.
type Room interface {
	// Limits returns the room's limits, which nobody changes afterwards.
	Limits() *wire.Limits
	// Do calls visit at the room's present time, while nothing else happens in
	// the room. It returns once visit has, and what it wrote is durable.
	Do(ctx context.Context, visit func(Stores)) error
	// Publish sends the JSON of a message to the servers that listen to a topic.
	Publish(ctx context.Context, topic, message string) error
	// Execute runs a task on a server of its own, and waits for it to end.
	Execute(ctx context.Context, task Task) (Outcome, error)
}

// Stores is a room's back end at one instant.
type Stores interface {
	Now() wire.Time
	// Apply serves a request, and puts it on the room's event stream.
	Apply(req *wire.Request, reply *wire.Reply)
	// Universe is for looking only.
	Universe() *stores.Universe
}

// Task is a script to run.
type Task struct {
	Script    string
	Arguments string        // a JSON array
	Timeout   time.Duration // on the room's clock
	Log       func(LogLine) // is not called once Execute has returned
}

// LogLine is what a task printed, or what was logged about it.
type LogLine struct {
	Time wire.Time
	Type string // OUTPUT, WARNING or ERROR
	Text string
}

// Outcome is how a task ended.
type Outcome struct {
	Time     wire.Time
	Results  string // a JSON array, if the script returned
	Error    string // what it raised instead
	TimedOut bool
	TooLarge bool // its results could not be encoded for their size
}
