package services

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sandstore/sandstore/bindings/internal/calls"
	"github.com/sandstore/sandstore/bindings/internal/classes"
	"github.com/sandstore/sandstore/bindings/internal/codec"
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
	doomed  bool // to be destroyed on leaving
}

func newPlayers(broker *calls.Broker) *Players {
	p := &Players{broker: broker}
	p.Init(broker.Scheduler.State, playersClass, p)
	return p
}

var playersClass = object.Define(object.Class{Name: "Players", Super: instance.Class, Members: append(object.WithOldSpellings([]object.Member{
	instance.Event("PlayerAdded", "(player: Player)", "Fires when a player joins.", func(p *Players) *instance.Signal { return &p.added }),
	instance.Event("PlayerRemoving", "(player: Player, reason: Enum.PlayerExitReason)", "Fires as a player leaves. A shutdown does not wait for its handlers.",
		func(p *Players) *instance.Signal { return &p.removing }),
	object.Method("GetPlayers", "(): {Player}", "The players on this server.",
		func(p *Players, t *vm.Thread, _ object.Args) vm.Value { return p.list(t) }),
	object.Method("players", "(): {Player}", "An old name of GetPlayers.",
		func(p *Players, t *vm.Thread, _ object.Args) vm.Value { return p.list(t) }),
	object.Method("GetPlayerByUserId", "(userId: number): Player?", "The player with that id, if on this server.",
		func(p *Players, t *vm.Thread, args object.Args) vm.Value {
			t.Spend(len(p.present))
			return p.Find(args.Int(0))
		}),
	object.Method("GetPlayerFromCharacter", "(character: Model?): Player?", "The player whose Character a script has set to that model.",
		func(p *Players, t *vm.Thread, args object.Args) vm.Value {
			t.Spend(10 * len(p.present))
			for _, present := range p.present {
				if args.Has(0) && present.Get("Character", vm.Nil) == args[0] {
					return present.Value()
				}
			}
			return vm.Nil
		}),
	object.Method("GetNameFromUserIdAsync", "(userId: number): string", "A user's name: Player and the id, unless the user is here under another.", (*Players).nameOf),
	object.Method("GetUserIdFromNameAsync", "(name: string): number", "The id of the user with that name.", (*Players).idOf),
	object.Method("GetUserThumbnailAsync", "(userId: number, ...any): (string, boolean)", "The address of a picture of the user.",
		func(_ *Players, t *vm.Thread, args object.Args) vm.Value {
			return t.Return(vm.String(fmt.Sprintf("rbxthumb://type=AvatarHeadShot&id=%d&w=420&h=420", args.Int(0))), vm.True)
		}),
	object.Property("NumPlayers", "number", "How many players are on this server.", func(p *Players, _ *vm.Thread) vm.Value { return vm.Int(len(p.present)) }),
	object.Property("MaxPlayers", "number", "50, or as many as are on this server.",
		func(p *Players, _ *vm.Thread) vm.Value { return vm.Int(max(usualMaxPlayers, len(p.present))) }),
	instance.Constant("LocalPlayer", "nil", "Nil, as on every server.", vm.Nil),
	instance.Stored("CharacterAutoLoads", "boolean", "Has no effect, since no character spawns.", instance.Always(vm.True)),
	instance.Stored("RespawnTime", "number", "Has no effect, since no character spawns.", instance.Always(vm.Int(5))),
}, "GetPlayers", "NumPlayers", "LocalPlayer"), classes.Inert("Players", "PlayerMembershipChanged", "UserSubscriptionStatusChanged", "BanAsync", "UnbanAsync")...)})

var playerClass = object.Define(object.Class{Name: "Player", Super: instance.Class, Members: append(object.WithOldSpellings([]object.Member{
	object.Property("UserId", "number", "The user's id, which never changes.",
		func(p *player, _ *vm.Thread) vm.Value { return vm.Number(float64(p.user.UserID)) }),
	instance.Stored("DisplayName", "string", "The name that others see, which the user may change.", instance.Always(vm.String(""))),
	object.Method("Kick", "(message: string?)", "Removes the player from the server.", (*player).kick),
	object.Method("Destroy", "()", "Removes the player from the server, and ends the connections.", func(p *player, t *vm.Thread, _ object.Args) vm.Value {
		if p.doomed = true; p.Parent() == nil {
			p.Destroy()
		}
		return p.kick(t, nil)
	}),
	object.Method("GetJoinData", "(): {[string]: any}", "How the player came to this server.", func(p *player, t *vm.Thread, _ object.Args) vm.Value {
		data, _ := new(codec.Codec).Decode(t, cmp.Or(p.user.JoinData, "{}"))
		return data
	}),
	instance.Stored("Character", "Model", "Nil unless a script sets it, since no character spawns.", instance.Always(vm.Nil)),
	instance.Stored("Team", "Team", "The player's team, or nil.", instance.Always(vm.Nil)),
	instance.Stored("Neutral", "boolean", "Whether the player is on no team.", instance.Always(vm.True)),
	instance.Constant("AccountAge", "number", "The age of the account, in days.", vm.Int(365)),
	instance.Constant("FollowUserId", "number", "0, since nobody follows another user here.", vm.Int(0)),
	instance.Constant("HasVerifiedBadge", "boolean", "False.", vm.False),
	instance.Constant("LocaleId", "string", "The user's language.", vm.String("en-us")),
	object.Property("MembershipType", "Enum.MembershipType", "None.",
		func(_ *player, t *vm.Thread) vm.Value {
			return datatypes.EnumNamed("MembershipType").Item(t.State(), "None")
		}),
	instance.NamedEvent("Chatted", "(message: string, recipient: Player?)", "Never fires, since players say nothing."),
	instance.NamedEvent("CharacterRemoving", "(character: Model)", "Never fires, since no character spawns."),
}, "UserId"), classes.Inert("Player",
	"CharacterAdded", "CharacterAppearanceLoaded", "Idled", "OnTeleport", "LoadCharacter", "LoadCharacterAsync", "HasAppearanceLoaded",
	"IsInGroup", "IsInGroupAsync", "GetRankInGroup", "GetRankInGroupAsync", "GetRoleInGroup", "GetRoleInGroupAsync",
	"IsFriendsWith", "IsFriendsWithAsync", "IsVerified", "GetNetworkPing", "HasRobloxSubscription", "TeamColor", "RespawnLocation",
	"CameraMaxZoomDistance", "CameraMinZoomDistance", "CameraMode", "CanLoadCharacterAppearance", "DevEnableMouseLock",
)...)})

const (
	usualMaxPlayers = 50
	namePrefix      = "Player"
)

// PlayerOf returns the user, if a value is a Player.
func PlayerOf(v vm.Value) (protocol.Player, bool) {
	if p, ok := v.AsObject().(*player); ok {
		return p.user, true
	}
	return protocol.Player{}, false
}

// Find returns the Player with that id, or nil.
func (p *Players) Find(userID int64) vm.Value {
	if found := p.find(userID); found != nil {
		return found.Value()
	}
	return vm.Nil
}

func (p *Players) list(t *vm.Thread) vm.Value {
	return object.List(t, p.present, func(present **player) vm.Value { return (*present).Value() })
}

func (p *Players) nameOf(t *vm.Thread, args object.Args) vm.Value {
	t.Spend(len(p.present))
	id := args.Int(0)
	if found := p.find(id); found != nil {
		return vm.String(found.user.Name)
	}
	if id <= 0 {
		panic(object.Errorf("Players:GetNameFromUserIdAsync() failed: Unknown user"))
	}
	return vm.String(namePrefix + strconv.FormatInt(id, 10))
}

func (p *Players) idOf(t *vm.Thread, args object.Args) vm.Value {
	t.Spend(10 * len(p.present))
	name := args.String(0)
	for _, present := range p.present {
		if strings.EqualFold(present.user.Name, name) {
			return vm.Number(float64(present.user.UserID))
		}
	}
	digits, ok := strings.CutPrefix(name, namePrefix)
	id, err := strconv.ParseInt(digits, 10, 64)
	if !ok || err != nil || id <= 0 {
		panic(object.Errorf("Players:GetUserIdFromNameAsync() failed: Unknown user"))
	}
	return vm.Number(float64(id))
}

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
	joined.Set("DisplayName", vm.String(user.Name))
	joined.Set("Archivable", vm.False)
	joined.Lock()
	for _, child := range []string{"Backpack", "StarterGear", "PlayerGui"} {
		classes.New(s.State, child).SetParent(&joined.Instance)
	}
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
	if d.SetParent(nil); d.doomed {
		d.Destroy()
	}
	d.players.setPresent(slices.DeleteFunc(d.players.present, func(p *player) bool { return p == (*player)(d) }))
}
