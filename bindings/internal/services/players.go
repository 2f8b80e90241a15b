package services

import (
	"slices"

	"github.com/sandstore/sandstore/bindings/internal/calls"
	"github.com/sandstore/sandstore/bindings/internal/datatypes"
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// Players is the service of that name.
type Players struct {
	instance.Instance
	broker          *calls.Broker
	present         []*player // in the order of joining
	added, removing instance.Signal
}

type player struct {
	instance.Instance
	user    protocol.Player
	players *Players
	leaving bool
}

func newPlayers(broker *calls.Broker) *Players {
	p := &Players{broker: broker}
	p.Init(broker.Scheduler.State, playersClass, p)
	return p
}

var playersClass = object.Define(object.Class{Name: "Players", Super: instance.Class, Members: []object.Member{
	instance.Event("PlayerAdded", "(player: Player)", "Fires when a player joins.", func(p *Players) *instance.Signal { return &p.added }),
	instance.Event("PlayerRemoving", "(player: Player, reason: Enum.PlayerExitReason)", "Fires as a player leaves. A shutdown does not wait for its handlers.",
		func(p *Players) *instance.Signal { return &p.removing }),
	object.Method("GetPlayers", "(): {Player}", "The players on this server.",
		func(p *Players, t *vm.Thread, _ object.Args) vm.Value { return p.Children(t) }),
	object.Method("GetPlayerByUserId", "(userId: number): Player?", "The player with that id, if on this server.",
		func(p *Players, t *vm.Thread, args object.Args) vm.Value {
			t.Spend(len(p.present))
			if found := p.find(args.Int(0)); found != nil {
				return found.Value()
			}
			return vm.Nil
		}),
	constant("LocalPlayer", "nil", "Nil, as on every server.", vm.Nil),
}})

var playerClass = object.Define(object.Class{Name: "Player", Super: instance.Class, Members: []object.Member{
	object.Property("UserId", "number", "The user's id, which never changes.",
		func(p *player, _ *vm.Thread) vm.Value { return vm.Number(float64(p.user.UserID)) }),
	object.Property("DisplayName", "string", "The name that others see, which the user may change.",
		func(p *player, _ *vm.Thread) vm.Value { return vm.String(p.user.Name) }),
	object.Method("Kick", "(message: string?)", "Removes the player from the server.", (*player).kick),
}})

func (p *Players) find(userID int64) *player {
	// From the end, since a user who rejoins may not have quite gone.
	for _, present := range slices.Backward(p.present) {
		if present.user.UserID == userID {
			return present
		}
	}
	return nil
}

func (p *Players) setPresent(present []*player) {
	p.present = present
	p.broker.Throttle.SetPlayers(p.broker.Scheduler.Now, len(present))
}

// Join adds a player.
func (p *Players) Join(user protocol.Player) {
	s, joined := p.broker.Scheduler, &player{user: user, players: p}
	joined.Init(s.State, playerClass, joined)
	joined.SetName(user.Name)
	joined.SetParent(&p.Instance)
	p.setPresent(append(p.present, joined))
	p.added.Fire(s, joined.Value())
}

// Leave removes a player, unless that player has gone.
func (p *Players) Leave(userID int64) {
	if found := p.find(userID); found != nil && found.announceExit("Unknown") {
		p.broker.Scheduler.Defer((*departure)(found))
	}
}

// removeAll makes every player leave. What between defers runs while they are still listed.
func (p *Players) removeAll(between func()) {
	var leaving []*player
	for _, present := range p.present {
		if present.announceExit("Unknown") {
			leaving = append(leaving, present)
		}
	}
	between()
	for _, present := range leaving {
		p.broker.Scheduler.Defer((*departure)(present))
	}
}

// announceExit fires PlayerRemoving, and reports whether this is the first time.
func (p *player) announceExit(reason string) bool {
	if p.leaving {
		return false
	}
	s := p.players.broker.Scheduler
	p.leaving = true
	p.players.removing.Fire(s, p.Value(), datatypes.PlayerExitReason.Item(s.State, reason))
	return true
}

func (p *player) kick(t *vm.Thread, args object.Args) vm.Value {
	s, message := scheduler.Of(t), object.Optional(args, 0, object.Args.String, "")
	if p.announceExit("CreatorKick") {
		s.Defer((*departure)(p))
		e := s.Emit(protocol.Kicked, scheduler.SiteOf(t))
		e.Player, e.Text = p.user, message
	}
	return vm.None
}

// departure takes a player off the server, once the handlers of PlayerRemoving have started.
type departure player

func (*departure) Live() bool { return true }

func (d *departure) Run() {
	d.SetParent(nil)
	d.players.setPresent(slices.DeleteFunc(d.players.present, func(p *player) bool { return p == (*player)(d) }))
}
