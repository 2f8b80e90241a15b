package memory

import (
	"iter"
	"slices"
	"strings"

	"github.com/sandstore/sandstore/stores/internal/catalog"
	"github.com/sandstore/sandstore/stores/internal/cursor"
	"github.com/sandstore/sandstore/stores/internal/journal"
	"github.com/sandstore/sandstore/stores/wire"
)

// Structures yields the structures of after's kind that follow it and whose
// names start with prefix.
func (e *Engine) Structures(after catalog.Place, prefix string) iter.Seq[catalog.Structure] {
	return func(yield func(catalog.Structure) bool) {
		for s := range e.directory(after.Kind).After(after, prefix) {
			if !yield(catalog.Structure{Place: s.place, Keys: s.items.Len(), Hidden: s.hidden, Bytes: s.bytes}) {
				return
			}
		}
	}
}

// Entries yields a structure's items in its own order, from beyond a position or
// from the start if that is nil. A queue's hidden items come last.
func (e *Engine) Entries(in catalog.Place, after *cursor.Position) iter.Seq2[cursor.Position, wire.Entry] {
	return func(yield func(cursor.Position, wire.Entry) bool) {
		s := e.directory(in.Kind).Get(in.Name, "")
		if s == nil {
			return
		}
		var start *node
		if after != nil {
			start = new(nodeAt(*after))
		}
		catalog.Walk(s.order, false, start, func(n node) bool {
			var entry wire.Entry
			n.item.describe(&entry)
			return yield(n.position(), entry)
		})
	}
}

// Records returns a structure's items by key, which in a queue is the order of adding.
func (e *Engine) Records(in catalog.Place) []*journal.Record {
	var records []*journal.Record
	if s := e.directory(in.Kind).Get(in.Name, ""); s != nil {
		for _, n := range s.order.Items() {
			records = append(records, n.item.record())
		}
	}
	slices.SortFunc(records, func(a, b *journal.Record) int { return strings.Compare(a.Key, b.Key) })
	return records
}

// Peek returns an item. A queue's items go by the keys that Entries gives them.
func (e *Engine) Peek(in catalog.Place, key string) (entry wire.Entry, found bool) {
	it := e.directory(in.Kind).Get(in.Name, "").find(key)
	if it != nil {
		it.describe(&entry)
	}
	return entry, it != nil
}
