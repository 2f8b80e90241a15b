package datastore

import (
	"github.com/sandstore/sandstore/bindings/internal/calls"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
	"github.com/sandstore/sandstore/stores/wire"
)

var orderedClass = object.Define(object.Class{Name: "OrderedDataStore", Super: storeClass, Members: []object.Member{
	object.Method("GetSortedAsync", "(ascending: boolean, pageSize: number?, minValue: number?, maxValue: number?): DataStorePages",
		"Pages of {key, value} by value, up to 100 on each, between bounds that are inclusive.", (*store).getSorted),
}})

func (s *store) getSorted(t *vm.Thread, args object.Args) vm.Value {
	bound := func(i int, invalid wire.Code) (int64, bool) {
		if !args.Has(i) {
			return 0, false
		}
		n, ok := object.Integer(args[i])
		if !ok {
			s.target.Begin(t, wire.GetSortedAsync, wire.OpList, "").Check(t, invalid.New())
		}
		return n, true
	}
	query := wire.Query{
		Descending: !args.Bool(0),
		Count:      int(object.Optional(args, 1, object.Args.Int, int64(s.limits().SortedPageSize))),
	}
	query.Min, query.HasMin = bound(2, wire.MinValueInvalid)
	query.Max, query.HasMax = bound(3, wire.MaxValueInvalid)
	return s.target.List(t, &sortedListing, "", query)
}

var batchKeys = object.Keys("value")

func (s *store) batchGet(t *vm.Thread, args object.Args) vm.Value {
	list := args.Array(0)
	// One key beyond the limit is enough to be refused.
	keys := make([]string, min(len(list), s.limits().BatchKeys+1))
	t.Spend(20 * len(keys))
	for i := range keys {
		keys[i] = list.String(i)
	}
	c := s.target.Begin(t, wire.BatchGetAsync, wire.OpBatchGet, "")
	c.Request.Query = &wire.Query{Keys: keys}
	return c.Send(t, func(_ *calls.Call, t *vm.Thread, reply *wire.Reply) vm.Value {
		found := t.State().NewTable(0, len(reply.Items))
		for i := range reply.Items {
			item := &reply.Items[i]
			found.Set(vm.String(item.Key), object.Record(t, batchKeys, s.target.Broker.Decode(t, item.Value)))
		}
		return found.Value()
	})
}
