package memorystore

import (
	"github.com/sandstore/sandstore/bindings/internal/calls"
	"github.com/sandstore/sandstore/bindings/internal/datatypes"
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
	"github.com/sandstore/sandstore/stores/wire"
)

var hashMapClass = object.Define(object.Class{Name: "MemoryStoreHashMap", Super: instance.Class, Members: []object.Member{
	object.Method("GetAsync", "(key: string): any", "Reads a key; nil if it is missing or has expired.", (*structure).get),
	object.Method("SetAsync", "(key: string, value: any, expiration: number): boolean",
		"Writes a key that expires after that many seconds, and says whether it replaced a value.", (*structure).set),
	object.Method("UpdateAsync", "(key: string, transform: (any) -> any, expiration: number): any",
		"Writes what the transform makes of the value, and runs it again if the key changed meanwhile. Nil cancels.", (*structure).update),
	object.Method("RemoveAsync", "(key: string)", "Removes a key, which frees its memory.", (*structure).remove),
	object.Method("ListItemsAsync", "(count: number): MemoryStoreHashMapPages",
		"Pages of up to 200 {key, value}, in no order. Each item and each partition scanned costs a request unit.",
		func(s *structure, t *vm.Thread, args object.Args) vm.Value {
			return s.target.List(t, &itemListing, "", wire.Query{Count: int(args.Int(0))})
		}),
}})

var itemListing = calls.Listing{
	Class:  object.Define(object.Class{Name: "MemoryStoreHashMapPages", Super: calls.PagesClass}),
	Method: wire.ListItemsAsync, Op: wire.OpList, Item: calls.Pair,
}

var sortedMapClass = object.Define(object.Class{Name: "MemoryStoreSortedMap", Super: instance.Class, Members: []object.Member{
	object.Method("GetAsync", "(key: string): (any, (number | string)?)", "Reads a key's value and its sort key.", (*structure).get),
	object.Method("SetAsync", "(key: string, value: any, expiration: number, sortKey: (number | string)?): boolean",
		"Writes a key that expires after that many seconds, and says whether it replaced a value.", (*structure).set),
	object.Method("UpdateAsync", "(key: string, transform: (any, (number | string)?) -> (any, (number | string)?), expiration: number): (any, (number | string)?)",
		"Writes what the transform makes of the value and sort key, and runs it again if the key changed meanwhile. Nil cancels.", (*structure).update),
	object.Method("RemoveAsync", "(key: string)", "Removes a key, which frees its memory.", (*structure).remove),
	object.Method("GetRangeAsync", "(direction: Enum.SortDirection, count: number, exclusiveLowerBound: {key: string?, sortKey: any}?, exclusiveUpperBound: {key: string?, sortKey: any}?): {{key: string, value: any, sortKey: any}}",
		"Up to 200 items in order, between two bounds. Each item costs a request unit.", (*structure).getRange),
	object.Method("GetSizeAsync", "(): number", "How many items the map holds.",
		func(s *structure, t *vm.Thread, _ object.Args) vm.Value {
			return s.begin(t, wire.GetSizeAsync, wire.OpSize, "").Send(t, returnCount)
		}),
}})

// results returns a value and, in a sorted map, its sort key.
func (s *structure) results(t *vm.Thread, json string, sortKey wire.SortKey) vm.Value {
	if !t.ResultsWanted() {
		return vm.None
	}
	value := s.target.Broker.Decode(t, json)
	if s.target.Kind == wire.HashMap {
		return value
	}
	return t.Return(value, sortKeyValue(sortKey))
}

func (s *structure) get(t *vm.Thread, args object.Args) vm.Value {
	return s.begin(t, wire.GetAsync, wire.OpGet, args.String(0)).Send(t, func(c *calls.Call, t *vm.Thread, reply *wire.Reply) vm.Value {
		return c.Owner.(*structure).results(t, reply.Value, reply.SortKey)
	})
}

func (s *structure) set(t *vm.Thread, args object.Args) vm.Value {
	key, value, expiration := args.String(0), args.Any(1), s.expirationArg(args, 2)
	c := s.begin(t, wire.SetAsync, wire.OpSet, key)
	c.Request.Expiration = expiration
	s.fill(t, c, value, args.At(3))
	return c.Send(t, func(_ *calls.Call, _ *vm.Thread, reply *wire.Reply) vm.Value { return vm.Bool(reply.Found) })
}

// fill puts what is to be written into a call's request.
func (s *structure) fill(t *vm.Thread, c *calls.Call, value, sortKey vm.Value) {
	c.Request.Value = s.serialize(t, c, value)
	if s.target.Kind == wire.SortedMap {
		c.Request.SortKey = checkSortKey(t, c, sortKey)
	}
}

func (s *structure) update(t *vm.Thread, args object.Args) vm.Value {
	key, fn, expiration := args.String(0), args.Function(1), s.expirationArg(args, 2)
	c := s.begin(t, wire.UpdateAsync, wire.OpGet, key)
	c.SetTransform(fn)
	c.Request.Expiration = expiration
	c.Check(t, s.limits().CheckExpiration(expiration))
	return c.Send(t, transform)
}

func transform(c *calls.Call, t *vm.Thread, reply *wire.Reply) vm.Value {
	s, r := c.Owner.(*structure), &c.Request
	args := []vm.Value{s.target.Broker.Decode(t, reply.Value), sortKeyValue(reply.SortKey)}
	if s.target.Kind == wire.HashMap {
		args = args[:1]
	}
	results, ok := c.RunTransform(t, args...)
	if !ok {
		c.Check(t, wire.TransformCallbackFailed.New())
	}
	if !results.Has(0) {
		return vm.Nil
	}
	r.Op, r.Conditional, r.Revision = wire.OpSet, true, reply.Revision
	s.fill(t, c, results[0], results.At(1))
	return c.Send(t, finishUpdate)
}

func finishUpdate(c *calls.Call, t *vm.Thread, reply *wire.Reply) vm.Value {
	s := c.Owner.(*structure)
	if !reply.Conflict {
		return s.results(t, c.Request.Value, c.Request.SortKey)
	}
	if c.Conflicts++; c.Conflicts >= s.limits().UpdateAttempts {
		c.Check(t, wire.UpdateConflict.New())
	}
	return transform(c, t, reply)
}

var itemKeys = object.Keys("key", "value", "sortKey")

func (s *structure) getRange(t *vm.Thread, args object.Args) vm.Value {
	query := &wire.Query{Descending: datatypes.SortDirection.Arg(args, 0) == "Descending", Count: int(args.Int(1))}
	c := s.begin(t, wire.GetRangeAsync, wire.OpList, "")
	query.Lower, query.Upper = boundArg(t, c, args, 2), boundArg(t, c, args, 3)
	c.Request.Query = query
	return c.Send(t, func(_ *calls.Call, t *vm.Thread, reply *wire.Reply) vm.Value {
		return object.List(t, reply.Items, func(item *wire.Entry) vm.Value {
			return object.Record(t, itemKeys, vm.String(item.Key), s.target.Broker.Decode(t, item.Value), sortKeyValue(item.SortKey))
		})
	})
}

// boundArg reads {key, sortKey}, or a bare key as it was given before there were sort keys.
func boundArg(t *vm.Thread, c *calls.Call, args object.Args, i int) wire.Bound {
	if key, ok := args.At(i).AsString(); ok || !args.Has(i) {
		return wire.Bound{Key: key}
	}
	table := args.Dictionary(i)
	return wire.Bound{
		Key:     object.Optional(object.Args{table.Get(itemKeys[0])}, 0, object.Args.String, ""),
		SortKey: checkSortKey(t, c, table.Get(itemKeys[2])),
	}
}

func checkSortKey(t *vm.Thread, c *calls.Call, v vm.Value) wire.SortKey {
	if number, ok := v.AsNumber(); ok {
		return wire.NumberKey(number)
	}
	if text, ok := v.AsString(); ok {
		return wire.StringKey(text)
	}
	if !v.IsNil() {
		c.Check(t, wire.InvalidSortKey.New())
	}
	return wire.SortKey{}
}

func sortKeyValue(key wire.SortKey) vm.Value {
	switch key.Kind {
	case wire.SortNumber:
		return vm.Number(key.Number)
	case wire.SortString:
		return vm.String(key.Text)
	}
	return vm.Nil
}
