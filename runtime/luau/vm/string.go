package vm

import (
	"math/bits"
	"sync"
	"unique"
)

// MaxStringLen is the length of the longest string.
const MaxStringLen = 1 << 30

const (
	// A string up to this long carries its hash. It covers data store keys and GUIDs.
	maxShortString = 50
	longStringTag  = tagString | 0xFF
)

// String returns a string. It shares the bytes of s, which must not exceed [MaxStringLen].
func String(s string) Value {
	switch {
	case len(s) > maxShortString:
		return textValue(s, longStringTag<<32|uint64(len(s)))
	case len(s) == 0:
		return makeValue(&emptyMark, tagString<<32)
	}
	return textValue(s, (tagString|uint64(len(s)))<<32|uint64(hashString(s)))
}

// IsShortString reports whether v is a string that the field instructions take as their key.
func (v Value) IsShortString() bool { return v.bits>>32-tagString <= maxShortString }

func (v Value) textLen() int {
	if v.bits>>32 == longStringTag {
		return int(uint32(v.bits))
	}
	return int(uint8(v.bits >> 32))
}

// hashString decides the order in which pairs visits string keys, so it gives the reference
// interpreter's numbers: an add-rotate-xor round for each leading 12 bytes while 32 or more remain,
// and then Lua 5.1's shift-add hash over the rest, backwards.
func hashString(s string) uint32 {
	hash := uint32(len(s))
	for x, y := uint32(0), uint32(0); len(s) >= 32; s = s[12:] {
		hash += littleEndian(s[8:])
		x = (x + littleEndian(s)) ^ hash - bits.RotateLeft32(hash, -14)
		y = (y + littleEndian(s[4:])) ^ x - bits.RotateLeft32(x, -11)
		hash = hash ^ y - bits.RotateLeft32(y, -25)
	}
	for i := len(s) - 1; i >= 0; i-- {
		hash ^= hash<<5 + hash>>2 + uint32(s[i])
	}
	return hash
}

func littleEndian(s string) uint32 {
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

// Interner gives equal strings the same address, across all interners that are still reachable. Strings
// need not be interned, but a table lookup is quickest when the key's address matches.
type Interner struct {
	handles map[unique.Handle[string]]struct{}
}

// String returns the interned copy of s.
func (in *Interner) String(s string) Value {
	if len(s) > maxShortString {
		return String(s)
	}
	if in.handles == nil {
		in.handles = map[unique.Handle[string]]struct{}{}
	}
	handle := unique.Make(s)
	in.handles[handle] = struct{}{}
	return String(handle.Value())
}

var names struct {
	sync.Mutex
	Interner
}

// Name returns a string that stays interned for the life of the process. It is for package-level
// variables that hold field names, not for a script's data.
func Name(s string) Value {
	names.Lock()
	defer names.Unlock()
	return names.String(s)
}
