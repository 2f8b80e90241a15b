package ordered

import (
	"iter"
	"math"

	"github.com/sandstore/sandstore/stores/internal/catalog"
	"github.com/sandstore/sandstore/stores/internal/cursor"
	"github.com/sandstore/sandstore/stores/wire"
)

func (e *entry) position() cursor.Position { return cursor.Position{Number: e.value, Key: e.key} }

func rankAt(p cursor.Position) rank { return (&entry{key: p.Key, value: p.Number}).rank() }

func (b *board) list(q *wire.Query, reply *wire.Reply) {
	position, ok := cursor.Parse(q.Cursor)
	if !ok {
		reply.Err = wire.InvalidExclusiveStartKey.New()
		return
	}
	if b == nil {
		return
	}
	// No key is empty, and no UTF-8 holds the byte 0xFF: the ends stand beyond every tie.
	low, high := rank{math.MinInt64, 0, &entry{}}, rank{math.MaxInt64, math.MaxUint64, &entry{key: "\xff"}}
	if q.HasMin {
		low.value = q.Min
	}
	if q.HasMax {
		high.value = q.Max
	}
	start := &low
	if q.Descending {
		start = &high
	}
	if after := rankAt(position); q.Cursor != "" && less(*start, after) != q.Descending {
		start = &after
	}
	page := make([]*entry, 0, 128)
	catalog.Walk(b.ranking, q.Descending, start, func(r rank) bool {
		if r.value < low.value || r.value > high.value {
			return false
		}
		if len(page) == q.Count {
			reply.Cursor = page[len(page)-1].position().String()
			return false
		}
		page = append(page, r.entry)
		return true
	})
	// In a loop of their own, the entries' cache misses overlap.
	items := catalog.Blank(reply, len(page))
	for i, e := range page {
		e.describe(&items[i])
	}
}

// Structures yields the stores after the given one whose names start with prefix.
func (e *Engine) Structures(after catalog.Place, prefix string) iter.Seq[catalog.Structure] {
	return func(yield func(catalog.Structure) bool) {
		for b := range e.boards.After(after, prefix) {
			if !yield(catalog.Structure{Place: b.place, Keys: b.entries.Len(), Bytes: b.bytes}) {
				return
			}
		}
	}
}

// Entries yields a store's entries, highest first, from beyond a position or
// from the top if that is nil.
func (e *Engine) Entries(in catalog.Place, after *cursor.Position) iter.Seq2[cursor.Position, wire.Entry] {
	return func(yield func(cursor.Position, wire.Entry) bool) {
		b := e.boards.Get(in.Name, in.Scope)
		if b == nil {
			return
		}
		var start *rank
		if after != nil {
			start = new(rankAt(*after))
		}
		catalog.Walk(b.ranking, true, start, func(r rank) bool {
			var out wire.Entry
			r.entry.describe(&out)
			return yield(r.entry.position(), out)
		})
	}
}

// Peek returns a key's value.
func (e *Engine) Peek(in catalog.Place, key string) (out wire.Entry, found bool) {
	en := e.boards.Get(in.Name, in.Scope).find(key)
	if en != nil {
		en.describe(&out)
	}
	return out, en != nil
}

// Bytes returns the size of all values.
func (e *Engine) Bytes() int {
	total := 0
	for b := range e.boards.All() {
		total += b.bytes
	}
	return total
}
