package memorystore

import (
	"github.com/sandstore/sandstore/bindings/internal/calls"
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
	"github.com/sandstore/sandstore/stores/wire"
)

var queueClass = object.Define(object.Class{Name: "MemoryStoreQueue", Super: instance.Class, Members: []object.Member{
	object.Method("AddAsync", "(value: any, expiration: number, priority: number?)",
		"Adds an item that expires after that many seconds. Higher priorities are read first.", (*structure).add),
	object.Method("ReadAsync", "(count: number, allOrNothing: boolean?, waitTimeout: number?): ({any}, string?)",
		"Reads up to 100 items and hides them for a while. It tries every 2 seconds, for ever unless there is a timeout.", (*structure).read),
	object.Method("RemoveAsync", "(id: string)", "Removes the items of a read, unless they have become visible again.", (*structure).remove),
	object.Method("GetSizeAsync", "(excludeInvisible: boolean?): number", "How many items the queue holds.",
		func(s *structure, t *vm.Thread, args object.Args) vm.Value {
			query := &wire.Query{ExcludeInvisible: object.Optional(args, 0, object.Args.Bool, false)}
			c := s.begin(t, wire.GetSizeAsync, wire.OpSize, "")
			c.Request.Query = query
			return c.Send(t, returnCount)
		}),
}})

func (s *structure) add(t *vm.Thread, args object.Args) vm.Value {
	value, expiration, priority := args.Any(0), s.expirationArg(args, 1), object.Optional(args, 2, object.Args.Number, 0)
	c := s.begin(t, wire.AddAsync, wire.OpAdd, "")
	c.Request.Expiration, c.Request.Priority = expiration, priority
	c.Request.Value = s.serialize(t, c, value)
	return c.Send(t, calls.NoResults)
}

// reader is a ReadAsync that may poll.
type reader struct {
	queue             *structure
	query             wire.Query
	attempt, deadline wire.Time
}

func (s *structure) read(t *vm.Thread, args object.Args) vm.Value {
	now := s.target.Broker.Scheduler.Now
	r := &reader{queue: s, attempt: now, deadline: wire.Never, query: wire.Query{
		Count:        int(args.Int(0)),
		AllOrNothing: object.Optional(args, 1, object.Args.Bool, false),
		Invisibility: s.invisibility,
	}}
	if timeout := object.Optional(args, 2, object.Args.Number, -1); timeout >= 0 {
		r.deadline = now.Add(wire.Seconds(timeout))
	}
	c := s.target.Begin(t, wire.ReadAsync, wire.OpRead, "")
	c.Owner, c.Request.Query = r, &r.query
	return c.Send(t, finishRead)
}

func finishRead(c *calls.Call, t *vm.Thread, reply *wire.Reply) vm.Value {
	r := c.Owner.(*reader)
	broker := r.queue.target.Broker
	if now := broker.Scheduler.Now; !reply.Found && now < r.deadline {
		r.attempt = min(max(r.attempt.Add(wire.Seconds(r.queue.limits().PollSeconds)), now), r.deadline)
		return c.SendAt(t, r.attempt, finishRead)
	}
	items := object.List(t, reply.Items, func(item *wire.Entry) vm.Value { return broker.Decode(t, item.Value) })
	if !reply.Found {
		return t.Return(items, vm.Nil)
	}
	return t.Return(items, vm.String(reply.Key))
}
