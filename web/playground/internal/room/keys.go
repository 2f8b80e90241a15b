package room

import (
	"strings"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

// What a State shows of the stores.
const (
	shownStructures = 12 // of each kind
	shownEntries    = 50 // of each structure
	shownValueBytes = 300
)

// Keys is the start of what the stores hold.
type Keys struct {
	Structures []Structure
	More       bool // there are other structures
}

// Structure is a store, a map or a queue, with its first entries.
type Structure struct {
	stores.Structure
	Entries []Entry
	More    bool // there are other entries
}

// Entry is a key, with its Value clipped.
type Entry struct {
	wire.Entry
	Scope string // in a standard store, whose scopes are listed together
}

func readKeys(world *sim.World) (keys Keys) {
	for kind := range wire.Kind(wire.NumKinds) {
		shown := 0
		for s := range world.Universe().Structures(world.Now(), stores.Place{Kind: kind}, "") {
			if shown++; shown > shownStructures {
				keys.More = true
				break
			}
			keys.Structures = append(keys.Structures, readStructure(world, s))
		}
	}
	return keys
}

func readStructure(world *sim.World, s stores.Structure) Structure {
	page, next, _ := world.Universe().Entries(world.Now(), s.Place, "", "", shownEntries) // only a cursor can be wrong
	entries := make([]Entry, len(page))
	for i := range page {
		e := &entries[i]
		e.Entry = page[i]
		e.Value = clip(e.Value, shownValueBytes)
		if s.Kind == wire.Standard {
			e.Scope, e.Key, _ = strings.Cut(e.Key, "/")
		}
	}
	return Structure{Structure: s, Entries: entries, More: next != ""}
}
