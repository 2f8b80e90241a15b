// Package journal numbers the writes of a universe, adds up what it holds and,
// when a data file is attached, notes the records that the file lacks.
package journal

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sandstore/sandstore/stores/internal/catalog"
	"github.com/sandstore/sandstore/stores/wire"
)

// Address names a record.
type Address struct {
	catalog.Place
	Key  string // "scope/key" in a standard store, where empty is the store itself
	Slot int64  // which of a standard key's versions; later ones are greater
}

// Record is the durable form of a standard store, one version of one of its
// keys, an ordered entry or a memory item.
type Record struct {
	Address
	Entry      wire.Entry // its Key is not used
	KeyWrites  int64      // a version: its key's write counter
	Superseded wire.Time  // a version that is not the latest: when it ceased to be
	Read       string     // a hidden queue item: the id of the read that hid it
}

// recordOverhead stands for the memory that a record takes beside its texts.
const recordOverhead = 256

// Weight is what a record whose texts have that many bytes counts against a
// universe's capacity.
func Weight(bytes int) int { return recordOverhead + bytes }

// Weight is that of r.
func (r *Record) Weight() int {
	return Weight(len(r.Key) + len(r.Entry.Value) + len(r.Entry.Metadata) + len(r.Entry.SortKey.Text))
}

// Change is a record's new content, or its removal if Record is nil.
type Change struct {
	Address Address
	Record  *Record
}

// Journal is shared by the engines of a universe. The zero Journal notes nothing.
type Journal struct {
	Revision int64 // the last one that was given out
	Held     int   // the Weight of every record
	pending  map[Address]note
	touched  bool
}

type note struct {
	record *Record
	fresh  bool // the file has nothing at this address
}

// Next gives out a revision. None is given twice, so a key that was removed and
// written again is never taken for unchanged.
func (j *Journal) Next() int64 {
	j.Revision, j.touched = j.Revision+1, true
	return j.Revision
}

// Start begins noting changes.
func (j *Journal) Start() { j.pending, j.touched = map[Address]note{}, false }

// On reports whether changes are noted. Create, Put and Delete need that.
func (j *Journal) On() bool { return j.pending != nil }

// Create notes, before its first Put, that an address has held nothing. A record
// that comes and goes between two commits then leaves no note behind.
func (j *Journal) Create(a Address) {
	if _, noted := j.pending[a]; !noted {
		j.pending[a] = note{fresh: true}
	}
}

// Put notes a record. It replaces any earlier change of that address.
func (j *Journal) Put(r *Record) { j.pending[r.Address] = note{r, j.pending[r.Address].fresh} }

// Delete notes that a record is gone.
func (j *Journal) Delete(a Address) {
	if j.pending[a].fresh {
		delete(j.pending, a)
	} else {
		j.pending[a] = note{}
	}
}

// Touch notes a change of state that no record holds.
func (j *Journal) Touch() { j.touched = true }

// Changed reports whether anything was noted since Start.
func (j *Journal) Changed() bool { return j.touched || len(j.pending) > 0 }

// Changes returns what was noted since Start, in the order of the addresses.
func (j *Journal) Changes() []Change {
	changes := make([]Change, 0, len(j.pending))
	for _, a := range slices.SortedFunc(maps.Keys(j.pending), compare) {
		changes = append(changes, Change{a, j.pending[a].record})
	}
	return changes
}

func compare(a, b Address) int {
	if a.Test != b.Test {
		if a.Test {
			return 1
		}
		return -1
	}
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Scope, b.Scope),
		cmp.Compare(a.Key, b.Key), cmp.Compare(a.Slot, b.Slot))
}
