package protocol

import (
	"time"

	"github.com/sandstore/sandstore/stores/wire"
)

// CloseTimeout is how long a server waits for its BindToClose callbacks.
const CloseTimeout = 30 * time.Second

// The ids of the experience and of its start place. Libraries take an id of 0 for
// an unpublished place, and then do not save.
const (
	GameID  = 1_000_000_001
	PlaceID = 2_000_000_001
)

// Director is the Server on which a scenario runs.
const Director = -1

// Input is what one step of one server is given.
type Input struct {
	// Server counts from 1 or is Director, and may be used again once it has
	// closed. It is 0 in a step that holds only a Load.
	Server     int
	Now        wire.Time
	Deliveries []Delivery
}

// Code reads or writes in. A reader reuses its memory.
func (in *Input) Code(c *wire.Codec) {
	c.Int(&in.Server)
	in.Now.Code(c)
	reusedSlice(c, &in.Deliveries, (*Delivery).Code)
}

// DeliveryKind says what a Delivery is, and which of its fields are set.
type DeliveryKind uint8

const (
	// Load takes Program, once for all the servers that will run it. Each script
	// that starts by itself and does not compile gives an Error event of cause
	// Syntax, and then the program cannot be started.
	Load DeliveryKind = iota
	// Start makes the server from Settings and starts its scripts in order, each
	// running until it first yields. It is a server's first delivery.
	Start
	// Reply answers the Request event whose ID it repeats.
	Reply
	// Join adds Player.
	Join
	// Leave removes Player, unless that player has already gone.
	Leave
	// Shutdown begins to close the server. A second one does nothing.
	Shutdown
	// Crash discards the server without running anything, and sets Output.Closed.
	Crash
	// Answer brings the Errand that answers the Ask event whose ID it repeats.
	Answer
	// Notice brings an Errand that nobody asked for.
	Notice
	numDeliveryKinds = iota
)

// Delivery is one thing that reaches a server from outside.
type Delivery struct {
	Kind     DeliveryKind
	ID       uint64
	Reply    *wire.Reply
	Program  *Program
	Settings *Settings
	Player   Player
	Errand   *Errand
}

// Code reads or writes the fields that d's kind uses.
func (d *Delivery) Code(c *wire.Codec) {
	wire.Enum(c, &d.Kind, numDeliveryKinds)
	switch d.Kind {
	case Load:
		fresh(c, &d.Program).Code(c)
	case Start:
		fresh(c, &d.Settings).Code(c)
	case Reply:
		if d.Reply == nil {
			d.Reply = new(wire.Reply)
		}
		c.Uint64(&d.ID)
		d.Reply.Code(c)
	case Join, Leave:
		d.Player.Code(c)
	case Answer, Notice:
		c.Uint64(&d.ID)
		fresh(c, &d.Errand).Code(c)
	}
}

// Settings describe a server that starts. The host may keep them.
type Settings struct {
	Program int    // the ID of a loaded program
	Seed    uint64 // of math.random, Random.new() and GUIDs; differs between servers
	JobID   string
	Limits  wire.Limits

	NoScripts       bool // none starts by itself
	PlaceID         int64
	PrivateServerID string // empty unless the server is reserved

	// Scenario lets the scripts require "@sandstore". ScenarioSeed is the run's own seed.
	Scenario     bool
	ScenarioSeed uint64

	// Studio makes IsStudio true and selects the TEST scope of memory stores.
	// APIAccess matters only in Studio: without it, requests are wire.Denied.
	Studio    bool
	APIAccess bool

	// Fuel is what one resumption by the scheduler may spend, in the VM's units,
	// before it dies with the timeout error. Memory is the size of the host's
	// live heap at which the running script dies. Both are above 0.
	Fuel   int64
	Memory int64
}

// Code reads or writes s.
func (s *Settings) Code(c *wire.Codec) {
	c.Int(&s.Program)
	c.Uint64(&s.Seed)
	c.String(&s.JobID)
	s.Limits.Code(c)
	c.Bool(&s.NoScripts)
	c.Int64(&s.PlaceID)
	c.String(&s.PrivateServerID)
	c.Bool(&s.Scenario)
	c.Uint64(&s.ScenarioSeed)
	c.Bool(&s.Studio)
	c.Bool(&s.APIAccess)
	c.Int64(&s.Fuel)
	c.Int64(&s.Memory)
}

// Player is a user. No user is on two servers at once.
type Player struct {
	UserID int64
	Name   string
	// JoinData is the JSON of what GetJoinData returns, or empty for an empty table.
	JoinData string
}

// Code reads or writes p.
func (p *Player) Code(c *wire.Codec) {
	c.Int64(&p.UserID)
	c.String(&p.Name)
	c.String(&p.JoinData)
}
