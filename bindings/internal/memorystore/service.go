// Package memorystore is MemoryStoreService as scripts see it: the service, hash
// maps, sorted maps and queues.
//
// It holds what a game server does by itself, which is to check and serialize
// arguments, run the transforms of UpdateAsync, and poll queues. The data and the
// quotas live in the engines, which it reaches through package calls.
package memorystore

import (
	"time"

	"github.com/sandstore/sandstore/bindings/internal/calls"
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
	"github.com/sandstore/sandstore/stores/wire"
)

type service struct {
	instance.Instance
	broker *calls.Broker
}

// structure is a hash map, a sorted map or a queue.
type structure struct {
	instance.Instance
	target       calls.Target
	invisibility time.Duration // of a queue's reads
}

// New returns a server's MemoryStoreService.
func New(broker *calls.Broker) *instance.Instance {
	s := &service{broker: broker}
	s.Init(broker.Scheduler.State, serviceClass, s)
	return &s.Instance
}

var serviceClass = object.Define(object.Class{Name: "MemoryStoreService", Super: instance.Class, Members: []object.Member{
	object.Method("GetHashMap", "(name: string): MemoryStoreHashMap", "The hash map of that name, which spreads its keys over partitions.",
		func(s *service, t *vm.Thread, args object.Args) vm.Value {
			return s.open(t, wire.HashMap, hashMapClass, args).Value()
		}),
	object.Method("GetSortedMap", "(name: string): MemoryStoreSortedMap", "The map of that name that is ordered by sort key and then by key.",
		func(s *service, t *vm.Thread, args object.Args) vm.Value {
			return s.open(t, wire.SortedMap, sortedMapClass, args).Value()
		}),
	object.Method("GetQueue", "(name: string, invisibilityTimeout: number?): MemoryStoreQueue",
		"The queue of that name. Reads through it hide their items for the timeout, 30 seconds by default.",
		func(s *service, t *vm.Thread, args object.Args) vm.Value {
			queue := s.open(t, wire.Queue, queueClass, args)
			queue.invisibility = wire.Seconds(object.Optional(args, 1, object.Args.Number, queue.limits().InvisibilitySeconds))
			return queue.Value()
		}),
}})

func (s *service) open(t *vm.Thread, kind wire.Kind, class *object.Class, args object.Args) *structure {
	t.Spend(100)
	st := &structure{target: calls.Target{Broker: s.broker, Kind: kind, Name: args.String(0)}}
	if err := st.limits().CheckName(st.target.Name); err != nil {
		panic(calls.Raise(err))
	}
	st.Init(t.State(), class, st)
	return st
}

func (s *structure) limits() *wire.MemoryStoreLimits { return &s.target.Broker.Limits.MemoryStore }

func (s *structure) begin(t *vm.Thread, method wire.Method, op wire.Op, key string) *calls.Call {
	c := s.target.Begin(t, method, op, key)
	c.Owner = s
	return c
}

func (s *structure) expirationArg(args object.Args, i int) int64 {
	return object.Optional(args, i, object.Args.Int, int64(s.limits().ExpirationSeconds))
}

// serialize returns the JSON of a value, or fails the call.
func (s *structure) serialize(t *vm.Thread, c *calls.Call, value vm.Value) string {
	json, err := c.Encode(t, value, s.limits().ValueBytes)
	if err != nil {
		c.Check(t, calls.Unencodable(err, wire.ItemValueSizeTooLarge.New(), wire.InvalidJSON.New()))
	}
	return json
}

// remove is RemoveAsync of every structure. A queue's key is the id of a read.
func (s *structure) remove(t *vm.Thread, args object.Args) vm.Value {
	return s.begin(t, wire.RemoveAsync, wire.OpRemove, args.String(0)).Send(t, calls.NoResults)
}

func returnCount(_ *calls.Call, _ *vm.Thread, reply *wire.Reply) vm.Value { return vm.Int(reply.Count) }
