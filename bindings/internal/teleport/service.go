// Package teleport is TeleportService, as far as moving players to another
// server. The world picks or starts that server.
package teleport

import (
	"github.com/sandstore/sandstore/bindings/internal/errands"
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/bindings/internal/services"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// maxParty is how many players one call may teleport.
const maxParty = 50

// New returns a server's TeleportService.
func New(s *vm.State) *instance.Instance { return instance.New(s, class) }

// NewOptions returns a TeleportOptions.
func NewOptions(s *vm.State) *instance.Instance { return instance.New(s, optionsClass) }

const (
	instanceID    = "ServerInstanceId"
	accessCode    = "ReservedServerAccessCode"
	shouldReserve = "ShouldReserveServer"
	teleportData  = "TeleportData" // kept as JSON, under a name that scripts cannot reach
)

var (
	noText = vm.String("")

	optionsClass = object.Define(object.Class{Name: "TeleportOptions", Super: instance.Class, Members: []object.Member{
		instance.Stored(instanceID, "string", "The JobId of the server to go to.", instance.Always(noText)),
		instance.Stored(accessCode, "string", "The access code of the reserved server to go to.", instance.Always(noText)),
		instance.Stored(shouldReserve, "boolean", "Whether to go to a new reserved server.", instance.Always(vm.False)),
		instance.Method("SetTeleportData", "(data: any)", "Sets what GetJoinData will give as TeleportData.",
			func(in *instance.Instance, t *vm.Thread, args object.Args) vm.Value {
				in.Set(teleportData, encodeData(t, args.At(0)))
				return vm.None
			}),
		instance.Method("GetTeleportData", "(): any", "A copy of what SetTeleportData was given.",
			func(in *instance.Instance, t *vm.Thread, _ object.Args) vm.Value {
				return errands.Of(t.State()).Decode(t, in.Get(teleportData, noText).String())
			}),
	}})

	resultClass = object.Define(object.Class{Name: "TeleportAsyncResult", Super: instance.Class, Members: []object.Member{
		instance.Stored("PrivateServerId", "string", "The id of the reserved server, if the players go to one.", instance.Always(noText)),
		instance.Stored(accessCode, "string", "The access code of that server.", instance.Always(noText)),
	}})

	class = object.Define(object.Class{Name: "TeleportService", Super: instance.Class, Members: []object.Member{
		instance.Method("TeleportAsync", "(placeId: number, players: {Player}, options: TeleportOptions?): TeleportAsyncResult",
			"Sends players to another server.", teleportAsync),
		instance.Method("Teleport", "(placeId: number, player: Player, data: any)", "Sends a player to another server.",
			func(_ *instance.Instance, t *vm.Thread, args object.Args) vm.Value {
				return order(t, errand(t, args.Int(0), object.Args{args.Any(1)}, noText, noText, vm.False, encodeData(t, args.At(2))))
			}),
		instance.Method("TeleportToPlaceInstance", "(placeId: number, jobId: string, player: Player, spawnName: string?, data: any)", "Sends a player to one server.",
			func(_ *instance.Instance, t *vm.Thread, args object.Args) vm.Value {
				return order(t, errand(t, args.Int(0), object.Args{args.Any(2)}, vm.String(args.String(1)), noText, vm.False, encodeData(t, args.At(4))))
			}),
		instance.Method("TeleportToPrivateServer", "(placeId: number, accessCode: string, players: {Player}, spawnName: string?, data: any)", "Sends players to a reserved server.",
			func(_ *instance.Instance, t *vm.Thread, args object.Args) vm.Value {
				return order(t, errand(t, args.Int(0), args.Array(2), noText, vm.String(args.String(1)), vm.False, encodeData(t, args.At(4))))
			}),
		reserve("ReserveServerAsync"), reserve("ReserveServer"),
		instance.NamedEvent("TeleportInitFailed", "(player: Player, result: Enum.TeleportResult, message: string, placeId: number, options: TeleportOptions)",
			"Never fires here: a teleport that fails raises an error."),
	}})
)

func encodeData(t *vm.Thread, data vm.Value) vm.Value {
	if data.IsNil() {
		return noText
	}
	json, err := errands.Of(t.State()).Encode(t, data)
	if err != nil {
		panic(object.Errorf("Invalid teleport data: %s", err))
	}
	return vm.String(json)
}

var optionKeys = object.Keys(instanceID, accessCode, shouldReserve, teleportData)

// errand takes the options in the order of optionKeys.
func errand(t *vm.Thread, placeID int64, players object.Args, options ...vm.Value) protocol.Errand {
	if len(players) == 0 || len(players) > maxParty {
		panic(object.Errorf("Invalid list of players for teleport: it must hold from 1 to %d", maxParty))
	}
	e := protocol.Errand{Kind: protocol.Teleport, Number: placeID}
	for _, value := range players {
		player, ok := services.PlayerOf(value)
		if !ok {
			panic(object.Errorf("Invalid player to teleport."))
		}
		e.Users = append(e.Users, player.UserID)
	}
	var err error
	if e.Data, err = errands.Of(t.State()).Encode(t, object.Record(t, optionKeys, options...)); err != nil {
		panic(object.Errorf("Invalid teleport options: %s", err))
	}
	return e
}

func order(t *vm.Thread, e protocol.Errand) vm.Value {
	errands.Of(t.State()).Order(t, e)
	return vm.None
}

func teleportAsync(_ *instance.Instance, t *vm.Thread, args object.Args) vm.Value {
	options := []vm.Value{noText, noText, vm.False, noText}
	if args.Has(2) {
		given := instance.Of(object.As[instance.Any](args, 2, optionsClass))
		for i, key := range optionKeys {
			options[i] = given.Get(key.String(), options[i])
		}
	}
	if id, code, fresh := options[0].String() != "", options[1].String() != "", options[2].Truthy(); id && code || fresh && (id || code) {
		panic(object.Errorf("Incompatible Parameters: use only one of %s, %s and %s", instanceID, accessCode, shouldReserve))
	}
	return errands.Of(t.State()).Ask(t, errand(t, args.Int(0), args.Array(1), options...), func(t *vm.Thread, answer *protocol.Errand) vm.Value {
		result := instance.New(t.State(), resultClass)
		result.Set(accessCode, vm.String(answer.Name))
		result.Set("PrivateServerId", vm.String(answer.Data))
		return result.Value()
	})
}

func reserve(name string) object.Member {
	return instance.Method(name, "(placeId: number): (string, string)", "Makes a reserved server, and returns its access code and its PrivateServerId.",
		func(_ *instance.Instance, t *vm.Thread, args object.Args) vm.Value {
			return errands.Of(t.State()).Ask(t, protocol.Errand{Kind: protocol.Reserve, Number: args.Int(0)}, func(t *vm.Thread, answer *protocol.Errand) vm.Value {
				return t.Return(vm.String(answer.Name), vm.String(answer.Data))
			})
		})
}
