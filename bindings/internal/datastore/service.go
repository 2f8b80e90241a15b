// Package datastore is DataStoreService as scripts see it: the service, standard
// and ordered stores, their options, key infos and pages.
//
// It holds what a game server does by itself, which is to check and serialize
// arguments, keep the read cache, and run the transforms of UpdateAsync. The data
// lives in the engines, which it reaches through package calls.
package datastore

import (
	"github.com/sandstore/sandstore/bindings/internal/calls"
	"github.com/sandstore/sandstore/bindings/internal/datatypes"
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
	"github.com/sandstore/sandstore/stores/wire"
)

type service struct {
	instance.Instance
	broker *calls.Broker
	stores map[calls.Target]*store
	cache  cache
}

// New returns a server's DataStoreService.
func New(broker *calls.Broker) *instance.Instance {
	s := &service{broker: broker, cache: cache{lifetime: wire.Seconds(broker.Limits.Server.CacheSeconds)}}
	s.Init(broker.Scheduler.State, serviceClass, s)
	return &s.Instance
}

var serviceClass = object.Define(object.Class{Name: "DataStoreService", Super: instance.Class, Members: []object.Member{
	object.Method("GetDataStore", "(name: string, scope: string?, options: DataStoreOptions?): DataStore",
		"The store of that name, in the scope \"global\" unless another is given.", (*service).getDataStore),
	object.Method("GetGlobalDataStore", "(): DataStore", "The experience's one unnamed store.",
		func(s *service, t *vm.Thread, _ object.Args) vm.Value {
			return s.open(t, wire.Standard, wire.GlobalStoreName, wire.GlobalStoreScope)
		}),
	object.Method("GetOrderedDataStore", "(name: string, scope: string?): OrderedDataStore",
		"The store of that name that holds integers and can list them by size.",
		func(s *service, t *vm.Thread, args object.Args) vm.Value {
			return s.open(t, wire.Ordered, s.nameArg(args), s.scopeArg(args))
		}),
	object.Method("ListDataStoresAsync", "(prefix: string?, pageSize: number?, cursor: string?): DataStoreListingPages",
		"Pages of the experience's stores whose names start with the prefix.",
		func(s *service, t *vm.Thread, args object.Args) vm.Value {
			return (&calls.Target{Broker: s.broker, Kind: wire.Standard}).List(t, &storeListing, "", prefixQuery(args))
		}),
	object.Method("GetRequestBudgetForRequestType", "(requestType: Enum.DataStoreRequestType): number",
		"How many requests of that type this server can make before they queue.", (*service).requestBudget),
	object.Method("SetRateLimitForRequestType", "(requestType: Enum.DataStoreRequestType, baseLimit: number, perPlayerLimit: number)",
		"Sets how many requests of that type this server earns in a minute.", (*service).setRateLimit),
}})

func raiseIf(err *wire.Error) {
	if err != nil {
		panic(calls.Raise(err))
	}
}

func (s *service) nameArg(args object.Args) string {
	name := args.String(0)
	raiseIf(s.broker.Limits.DataStore.CheckName(name))
	return name
}

func (s *service) scopeArg(args object.Args) string {
	scope := object.Optional(args, 1, object.Args.String, wire.DefaultScope)
	raiseIf(s.broker.Limits.DataStore.CheckScope(scope))
	return scope
}

func (s *service) getDataStore(t *vm.Thread, args object.Args) vm.Value {
	name := s.nameArg(args)
	if !args.Has(2) || !object.As[*options](args, 2, storeOptionsClass).allScopes {
		return s.open(t, wire.Standard, name, s.scopeArg(args))
	}
	if object.Optional(args, 1, object.Args.String, wire.DefaultScope) != "" {
		panic(calls.Raise(wire.AllScopesNeedsEmptyScope.New()))
	}
	return s.open(t, wire.Standard, name, "")
}

// open returns the server's one object for a store.
func (s *service) open(t *vm.Thread, kind wire.Kind, name, scope string) vm.Value {
	t.Spend(100)
	target := calls.Target{Broker: s.broker, Kind: kind, Name: name, Scope: scope}
	if known := s.stores[target]; known != nil {
		return known.Value()
	}
	class := standardClass
	if kind == wire.Ordered {
		class = orderedClass
	}
	if s.stores == nil {
		s.stores = map[calls.Target]*store{}
	}
	st := &store{target: target, cache: &s.cache}
	st.Init(t.State(), class, st)
	st.SetName(name)
	s.stores[target] = st
	return st.Value()
}

// budgets maps each request type to the budget that it reads.
var budgets = map[string]wire.Budget{
	"StandardRead": wire.StandardRead, "GetAsync": wire.StandardRead, "GetVersionAsync": wire.StandardRead, "OnUpdate": wire.StandardRead,
	"StandardWrite": wire.StandardWrite, "SetIncrementAsync": wire.StandardWrite,
	"StandardList": wire.StandardList, "ListAsync": wire.StandardList,
	"StandardRemove": wire.StandardRemove, "RemoveVersionAsync": wire.RemoveVersion,
	"OrderedRead":  wire.OrderedRead,
	"OrderedWrite": wire.OrderedWrite, "SetIncrementSortedAsync": wire.OrderedWrite,
	"OrderedList": wire.OrderedList, "GetSortedAsync": wire.OrderedList,
	"OrderedRemove": wire.OrderedRemove,
}

func (s *service) requestBudget(_ *vm.Thread, args object.Args) vm.Value {
	throttle, now := s.broker.Throttle, s.broker.Scheduler.Now
	switch requestType := datatypes.DataStoreRequestType.Arg(args, 0); requestType {
	case "UpdateAsync":
		return vm.Int(min(throttle.Left(now, wire.StandardRead), throttle.Left(now, wire.StandardWrite)))
	case "OrderedList": // as Roblox documents; GetSortedAsync reads the budget
		return vm.Int(0)
	default:
		return vm.Int(throttle.Left(now, budgets[requestType]))
	}
}

func (s *service) setRateLimit(_ *vm.Thread, args object.Args) vm.Value {
	requestType := datatypes.DataStoreRequestType.Arg(args, 0)
	rate := wire.ServerRate{Base: int(args.Int(1)), PerPlayer: int(args.Int(2))}
	limits := &s.broker.Limits.Server
	most := limits.MaxRate
	switch requestType {
	case "UpdateAsync", "OnUpdate":
		panic(calls.Raise(wire.RateLimitFixed.New(requestType)))
	case "GetAsync", "SetIncrementAsync":
		most = limits.MaxLegacyRate
	case "SetIncrementSortedAsync":
		most = limits.MaxLegacySortedRate
	case "GetSortedAsync", "ListAsync", "GetVersionAsync", "RemoveVersionAsync":
		most = limits.MaxLegacyListRate
	}
	if rate.Base < 0 || rate.Base > most.Base {
		panic(calls.Raise(wire.RateLimitOutOfRange.New("baseLimit", most.Base, requestType)))
	}
	if rate.PerPlayer < 0 || rate.PerPlayer > most.PerPlayer {
		panic(calls.Raise(wire.RateLimitOutOfRange.New("perPlayerLimit", most.PerPlayer, requestType)))
	}
	s.broker.Throttle.SetRate(s.broker.Scheduler.Now, budgets[requestType], rate)
	return vm.None
}
