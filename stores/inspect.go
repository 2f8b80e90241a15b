package stores

import (
	"iter"
	"strings"

	"github.com/sandstore/sandstore/stores/internal/catalog"
	"github.com/sandstore/sandstore/stores/internal/cursor"
	"github.com/sandstore/sandstore/stores/wire"
)

// Place names a structure: its Kind, Name and Scope, and for a memory structure
// whether it is in the Test scope. A standard store with an empty Scope is the
// whole store, whose keys then read "scope/key".
type Place = catalog.Place

// Structure describes a structure: its Place, its Keys, the Hidden items of a
// queue, its Bytes, and for a standard store when it was Created and Updated,
// whether it is marked as Deleted and when it then Expires.
type Structure = catalog.Structure

// searchLimit bounds the entries that one page of Entries looks at.
const searchLimit = 10_000

// Structures yields, by name and scope, the structures of from's kind whose
// names start with prefix. If from has a name, they begin beyond that structure.
// Do not apply requests while it runs.
func (u *Universe) Structures(now wire.Time, from Place, prefix string) iter.Seq[Structure] {
	u.advance(now)
	switch from.Kind {
	case wire.Standard:
		return u.standard.Structures(from, prefix)
	case wire.Ordered:
		return u.ordered.Structures(from, prefix)
	}
	return u.memory(from.Test).Structures(from, prefix)
}

// Entries returns up to count entries whose keys start with prefix, with their
// values, and the cursor of the next page, which is empty after the last. Pass an
// empty cursor for the first page.
//
// A standard store lists by key, tombstones too, and also while it is marked for
// deletion. An ordered store lists its highest value first. A queue lists in the
// order of reading, with hidden items last. Only a standard store has an index
// for prefixes; in the others, a page may be short although more will follow.
func (u *Universe) Entries(now wire.Time, in Place, prefix, from string, count int) ([]wire.Entry, string, error) {
	u.advance(now)
	last, ok := cursor.Parse(from)
	if !ok {
		return nil, "", wire.InvalidExclusiveStartKey.New()
	}
	var after *cursor.Position
	if from != "" {
		after = new(last)
	}
	var entries iter.Seq2[cursor.Position, wire.Entry]
	switch in.Kind {
	case wire.Standard:
		entries = u.standard.Entries(in, prefix, after)
	case wire.Ordered:
		entries = u.ordered.Entries(in, after)
	default:
		entries = u.memory(in.Test).Entries(in, after)
	}
	var page []wire.Entry
	skipped := 0
	for position, entry := range entries {
		if len(page) >= max(count, 1) || skipped == searchLimit {
			return page, last.String(), nil
		}
		if last = position; strings.HasPrefix(entry.Key, prefix) {
			page = append(page, entry)
		} else {
			skipped++
		}
	}
	return page, "", nil
}

// Peek returns what a key holds, and whether it holds a value.
func (u *Universe) Peek(now wire.Time, in Place, key string) (wire.Entry, bool) {
	u.advance(now)
	switch in.Kind {
	case wire.Standard:
		return u.standard.Peek(in, key)
	case wire.Ordered:
		return u.ordered.Peek(in, key)
	}
	return u.memory(in.Test).Peek(in, key)
}

// History returns the versions of a standard store's key, oldest first, with
// their values and the times at which they expire.
func (u *Universe) History(now wire.Time, in Place, key string) []wire.Entry {
	u.advance(now)
	return u.standard.History(in, key)
}

// Scopes returns up to count scopes of a standard store, from beyond after.
func (u *Universe) Scopes(now wire.Time, store, after string, count int) []string {
	u.advance(now)
	return u.standard.Scopes(store, after, count)
}
