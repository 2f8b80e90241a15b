package stores

import (
	"github.com/sandstore/sandstore/stores/internal/journal"
	"github.com/sandstore/sandstore/stores/wire"
)

// SetCapacity bounds what Held may come to. A write that would pass it is
// refused, whatever its Access and also with limits off. 0, the default, is no bound.
func (u *Universe) SetCapacity(bytes int) { u.capacity = bytes }

// Held returns the bytes of every key and value, old versions and memory items
// included, with a fixed allowance for each of them.
func (u *Universe) Held() int { return u.journal.Held }

// Fits reports whether the universe may grow by that many bytes.
func (u *Universe) Fits(bytes int) bool {
	return u.capacity == 0 || bytes <= 0 || u.journal.Held+bytes <= u.capacity
}

// overflows reports whether a request would take the universe past its capacity.
// What removes, or replaces with no more, always fits.
func (u *Universe) overflows(now wire.Time, req *wire.Request) bool {
	const generated = 20 // the most bytes in a sum, or in the id of a queue's item
	bytes := len(req.Key) + len(req.Value) + len(req.Metadata) + len(req.SortKey.Text)
	switch {
	case req.Op != wire.OpSet && req.Op != wire.OpIncrement && req.Op != wire.OpAdd, req.Kind.IsMemory() && req.Expiration == 0:
		return false
	case req.Op != wire.OpSet:
		bytes += generated
	}
	growth := journal.Weight(bytes)
	if req.Kind == wire.Standard {
		growth += len(req.Scope) + min(len(req.Scope), len("/")) - u.standard.Replaced(now, req)
	} else if old, found := u.Peek(now, Place{Kind: req.Kind, Test: req.Test, Name: req.Name, Scope: req.Scope}, req.Key); found {
		growth -= journal.Weight(len(old.Key) + len(old.Value) + len(old.SortKey.Text))
	}
	return !u.Fits(growth)
}
