package codec

import (
	"strconv"
	"strings"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// maxKeyShown bounds the part of a path that one key takes.
const maxKeyShown = 40

// Serialized says what the last call of Encode dropped or changed. It is nil if
// that was nothing, or the mode was Lenient.
func (c *Codec) Serialized() *protocol.Serialized { return c.serialized }

func (e *encoder) notes() *protocol.Serialized {
	if e.serialized == nil {
		e.serialized = new(protocol.Serialized)
	}
	return e.serialized
}

// noteDropped looks for an entry beyond the n that an array keeps.
func (e *encoder) noteDropped(table *vm.Table, n int) {
	if e.mode == Lenient || table.Slots() == n {
		return
	}
	e.t.Spend(table.Slots() - n)
	if key, _, _ := table.Next(n); !key.IsNil() && e.notes().Dropped == "" {
		e.serialized.Dropped = e.where(nil) + index(key)
	}
}

func (e *encoder) noteRenamed(key vm.Value) {
	if e.mode == Strict && e.notes().Renamed == "" {
		e.serialized.Renamed = e.where(nil) + index(key)
	}
}

func (e *encoder) noteNonFinite() {
	if e.mode == Strict && e.notes().NonFinite == "" {
		e.serialized.NonFinite = e.where(func(v vm.Value) bool {
			f, ok := v.AsNumber()
			return ok && !finite(f)
		})
	}
}

// where returns the path of the table that is being written or, given isLeaf, of
// its first entry that passes that test. It searches for the keys afresh, so that
// encoding need not keep track of them.
func (e *encoder) where(isLeaf func(vm.Value) bool) string {
	var path strings.Builder
	path.WriteString("value")
	for i, table := range e.path {
		isNext := isLeaf
		if i+1 < len(e.path) {
			isNext = func(v vm.Value) bool { return v.AsTable() == e.path[i+1] }
		} else if isLeaf == nil {
			break
		}
		for key, value := range table.All {
			if isNext(value) {
				path.WriteString(index(key))
				break
			}
		}
	}
	return path.String()
}

// index writes a key as Luau would use it.
func index(key vm.Value) string {
	name, ok := key.AsString()
	switch {
	case ok && len(name) > maxKeyShown:
		return "[" + strconv.Quote(name[:maxKeyShown]) + "...]"
	case ok && isName(name):
		return "." + name
	case ok:
		return "[" + strconv.Quote(name) + "]"
	case key.Kind() == vm.KindNumber, key.Kind() == vm.KindBoolean:
		return "[" + key.String() + "]"
	}
	return "[<" + key.Kind().String() + ">]"
}

func isName(s string) bool {
	const digits, letters = "0123456789", "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return s != "" && strings.Contains(letters, s[:1]) && strings.Trim(s, digits+letters) == ""
}
