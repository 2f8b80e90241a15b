package datastore

import (
	"github.com/sandstore/sandstore/bindings/internal/calls"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
	"github.com/sandstore/sandstore/stores/wire"
)

// update reads a key, from the cache if it can, and then writes it on condition
// that it has not changed. A stale cache therefore costs a rerun, never data.
func (s *store) update(t *vm.Thread, args object.Args) vm.Value {
	key, fn := args.String(0), args.Function(1)
	c := s.begin(t, wire.UpdateAsync, wire.OpGet, key)
	c.SetTransform(fn)
	if reply := s.recall(key); reply != nil {
		return c.Cached(t, reply, transform)
	}
	return c.Send(t, transformFresh)
}

func transformFresh(c *calls.Call, t *vm.Thread, reply *wire.Reply) vm.Value {
	c.Owner.(*store).remember(c.Request.Key, &reply.Entry)
	return transform(c, t, reply)
}

func transform(c *calls.Call, t *vm.Thread, reply *wire.Reply) vm.Value {
	s, r := c.Owner.(*store), &c.Request
	r.Conditional, r.Revision = true, reply.Revision
	value, info := s.target.Broker.Decode(t, reply.Value), vm.Nil
	if fn := c.Transform.AsFunction().Proto(); fn.Params > 1 || fn.Vararg {
		info = s.keyInfo(t, &reply.Entry)
	}
	results, _ := c.RunTransform(t, value, info)
	if !results.Has(0) {
		return vm.Nil
	}
	r.Op = wire.OpSet
	c.NoteAttributes(results.Has(1), results.Has(2))
	r.Value = s.serialize(t, c, results[0])
	if s.target.Kind == wire.Standard {
		r.UserIDs, r.Metadata = returnedUserIDs(t, c, results.At(1)), returnedMetadata(t, c, results.At(2))
	}
	return c.Send(t, finishUpdate)
}

func finishUpdate(c *calls.Call, t *vm.Thread, reply *wire.Reply) vm.Value {
	if reply.Conflict {
		c.Conflicts++
		return transformFresh(c, t, reply)
	}
	return returnWritten(c, t, reply)
}

func returnedUserIDs(t *vm.Thread, c *calls.Call, value vm.Value) []int64 {
	if value.IsNil() {
		return nil
	}
	if object.TypeOf(value) != "Array" {
		c.Check(t, wire.UserIDFormatInvalid.New())
	}
	return checkUserIDs(t, c, object.Args{value}.Array(0))
}

func returnedMetadata(t *vm.Thread, c *calls.Call, value vm.Value) string {
	if value.IsNil() {
		return ""
	}
	if value.AsTable() == nil {
		c.Check(t, wire.MetadataFormatInvalid.New())
	}
	json, err := encodeMetadata(t, value)
	c.Check(t, err)
	return json
}
