package vm

import "math"

// Table is a Luau table. Its methods are raw: they ignore metatables, and Set ignores freezing.
//
// Keys 1 to len(array) live in the array, where absent ones are nil, and key len(array)+1 is never
// present. All other keys live in a power-of-two block of nodes, chained from each hash's home node.
// A removed key keeps its node, with a nil value, so that iteration can go on from it.
type Table struct {
	id    identity
	mask  uint32 // node count - 1
	nodes *node
	array []Value
	meta  *Table

	freeBelow  int32  // no node from here up is free
	lengthHint int32  // a recent result of Len, or 0
	absent     uint32 // a bit for each event that this table, as a metatable, is known not to handle
	frozen     bool
	shared     bool // read by many goroutines, so even the caches above are fixed
	private    bool // an environment that no script has had in its hands
	roomy      bool // the block has room for smallBlock nodes, whatever the mask
}

type node struct {
	key, value Value
	link       int // byte offset of the next node in the chain, or 0
}

// noNodes is the hash part of every table that has none. It is never written.
var noNodes node

// Value returns t as a Luau value.
func (t *Table) Value() Value { return makeValue(t, tableBits) }

// Metatable returns t's metatable, or nil.
func (t *Table) Metatable() *Table { return t.meta }

// SetMetatable sets or, with nil, removes t's metatable.
func (t *Table) SetMetatable(meta *Table) { t.meta = meta }

// Frozen reports whether scripts are barred from changing t.
func (t *Table) Frozen() bool { return t.frozen }

// Freeze bars scripts from changing t.
func (t *Table) Freeze() { t.frozen = true }

// Array returns the array part, which holds keys 1 to len, absent ones as nil, and always covers
// 1 to [Table.Len]. The caller may write to it, until the next insertion of a key.
func (t *Table) Array() []Value { return t.array }

// Slots returns how many entries t has room for, which is the cost of walking or copying it.
func (t *Table) Slots() int { return len(t.array) + t.nodeCount() }

func (t *Table) nodeCount() int {
	if t.nodes == &noNodes {
		return 0
	}
	return int(t.mask) + 1
}

func (t *Table) allNodes() []node { return t.nodes.run(t.nodeCount()) }

// Get returns t[key].
func (t *Table) Get(key Value) Value {
	if place := t.find(key); place != nil {
		return *place
	}
	return Nil
}

// GetInt returns t[i].
func (t *Table) GetInt(i int) Value {
	if uint(i-1) < uint(len(t.array)) {
		return t.array[i-1]
	}
	return t.Get(Int(i))
}

// Set does t[key] = value. The key must not be nil or NaN: [Thread.RawSet] checks that, and freezing.
func (t *Table) Set(key, value Value) {
	place := t.find(key)
	if place == nil {
		place = t.insert(key, nil)
	}
	t.absent = 0
	*place = value
}

// SetInt does t[i] = value.
func (t *Table) SetInt(i int, value Value) {
	if uint(i-1) < uint(len(t.array)) {
		t.array[i-1] = value
		return
	}
	t.Set(Int(i), value)
}

// find returns where key's value is kept, or nil.
func (t *Table) find(key Value) *Value {
	var n *node
	if key.IsShortString() {
		n = t.findField(key)
	} else if i := arrayIndex(key); uint(i-1) < uint(len(t.array)) {
		return &t.array[i-1]
	} else {
		n = t.findNode(key)
	}
	if n == nil {
		return nil
	}
	return &n.value
}

// findField looks up a short string.
func (t *Table) findField(key Value) *node {
	for n := t.home(key.bits); ; n = n.chained() {
		if n.key.bits == key.bits && (n.key.ptr == key.ptr || n.key.text() == key.text()) {
			return n
		}
		if n.link == 0 {
			return nil
		}
	}
}

// adoptKey makes t hold the very bytes of a constant key, if it has an equal one from elsewhere, such
// as decoded JSON. The interpreter then finds that field by address from now on.
func (t *Table) adoptKey(key Value) {
	if n := t.findField(key); n != nil && !t.shared {
		n.key.ptr = key.ptr
	}
}

func (t *Table) findNode(key Value) *node {
	if t.nodes == &noNodes || key.IsNil() {
		return nil
	}
	for n := t.homeOf(key); ; n = n.chained() {
		// Doubling drops the sign bit, so that 0 finds -0.
		if n.key.bits<<1 == key.bits<<1 && RawEqual(n.key, key) {
			return n
		}
		if n.link == 0 {
			return nil
		}
	}
}

// arrayIndex returns key if it is a whole number in the range of an array, or else 0.
func arrayIndex(key Value) int {
	if f, ok := key.AsNumber(); ok && f >= 1 && f <= math.MaxInt32 && float64(int(f)) == f {
		return int(f)
	}
	return 0
}

func (t *Table) homeOf(key Value) *node {
	if key.IsShortString() {
		return t.home(key.bits)
	}
	return t.home(uint64(hashValue(key)))
}

// hashValue gives the reference's numbers wherever those do not depend on an address.
func hashValue(key Value) uint32 {
	switch key.Kind() {
	case KindNumber:
		const mix = 0x5BD1E995 // MurmurHash64B's finalizer
		low, high := uint32(key.bits), uint32(key.bits>>32)&math.MaxInt32
		low = (low ^ high>>18) * mix
		high = (high ^ low>>22) * mix
		low = (low ^ high>>17) * mix
		return (high ^ low>>19) * mix
	case KindString:
		return hashString(key.text())
	case KindBoolean:
		return uint32(key.bits)
	case KindVector:
		hash := uint32(0)
		for axis, prime := range [...]uint32{73856093, 19349663, 83492791} {
			if component := key.vector()[axis]; component != 0 {
				bits := math.Float32bits(component)
				hash ^= (bits ^ bits>>17) * prime
			}
		}
		return hash
	default:
		return key.identity().scrambled()
	}
}

// Len returns #t. Of the several borders that a table with holes has, it picks the reference's,
// because that decides what serialization keeps.
func (t *Table) Len() int {
	array := t.array
	size := len(array)
	if size == 0 {
		return 0
	}
	full := !array[size-1].IsNil()
	if full && t.nodes == &noNodes {
		return size
	}
	guess := size
	if t.lengthHint > 0 {
		guess = int(t.lengthHint)
	}
	// After a push or a pop the border is next to the last one.
	switch {
	case guess == size:
	case array[guess-1].IsNil():
		if guess >= 2 && !array[guess-2].IsNil() {
			return t.rememberLength(guess - 1)
		}
	case array[guess].IsNil():
		return guess
	case guess+1 < size && array[guess+1].IsNil():
		return t.rememberLength(guess + 1)
	}
	if full {
		return size
	}
	border := 0
	for span := size; span > 1; span -= span / 2 {
		if !array[border+span/2].IsNil() {
			border += span / 2
		}
	}
	if !array[border].IsNil() {
		border++
	}
	return t.rememberLength(border)
}

// rememberLength keeps a hint only when the reference would, since the hint chooses among borders.
func (t *Table) rememberLength(length int) int {
	if t.freeBelow == 0 && !t.shared {
		t.lengthHint = int32(length)
	}
	return length
}

// Next returns the first entry at or after a position, and the position that follows it. Start from
// 0. The key is nil when there are no more entries.
func (t *Table) Next(position int) (key, value Value, next int) {
	for ; position < len(t.array); position++ {
		if value = t.array[position]; !value.IsNil() {
			return Int(position + 1), value, position + 1
		}
	}
	for i := position - len(t.array); i <= int(t.mask); i++ {
		if n := t.nodes.plus(i); !n.value.IsNil() {
			return n.key, n.value, len(t.array) + i + 1
		}
	}
	return Nil, Nil, t.Slots()
}

// All iterates over the entries in the order of pairs.
func (t *Table) All(yield func(key, value Value) bool) {
	for key, value, next := t.Next(0); !key.IsNil() && yield(key, value); {
		key, value, next = t.Next(next)
	}
}

// positionAfter returns the position that follows key, or -1 if the table has no such key.
func (t *Table) positionAfter(key Value) int {
	if key.IsNil() {
		return 0
	}
	if i := arrayIndex(key); i > 0 && i <= len(t.array) {
		return i
	}
	if n := t.findNode(key); n != nil {
		return len(t.array) + t.indexOf(n) + 1
	}
	return -1
}

// Clear removes every entry and keeps the storage.
func (t *Table) Clear() {
	clear(t.array)
	clear(t.allNodes())
	t.freeBelow, t.lengthHint = int32(t.nodeCount()), 0
}
