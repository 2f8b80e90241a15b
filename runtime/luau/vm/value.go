package vm

import "math"

// Kind is the type of a value, as the type function names it.
type Kind uint8

// The kinds of value.
const (
	KindNil Kind = iota
	KindBoolean
	KindNumber
	KindVector
	KindString
	KindTable
	KindFunction
	KindUserdata
	KindThread
	KindBuffer
	kindCount
)

var kindNames = [kindCount]string{
	"nil", "boolean", "number", "vector", "string", "table", "function", "userdata", "thread", "buffer",
}

func (k Kind) String() string { return kindNames[k] }

// A tag is the high half of a value's bits: a NaN prefix, the kind, and a byte for the kind's own use.
const (
	tagPrefix   = 0xFFFC_0000
	tagBoolean  = tagPrefix | uint64(KindBoolean)<<8
	tagVector   = tagPrefix | uint64(KindVector)<<8
	tagString   = tagPrefix | uint64(KindString)<<8
	tagTable    = tagPrefix | uint64(KindTable)<<8
	tagClosure  = tagPrefix | uint64(KindFunction)<<8
	tagNative   = tagClosure | 1
	tagUserdata = tagPrefix | uint64(KindUserdata)<<8
	tagThread   = tagPrefix | uint64(KindThread)<<8
	tagBuffer   = tagPrefix | uint64(KindBuffer)<<8
	tagInternal = tagPrefix | uint64(kindCount)<<8 // never seen by a script

	vectorBits   = tagVector << 32
	tableBits    = tagTable << 32
	closureBits  = tagClosure << 32
	nativeBits   = tagNative << 32
	userdataBits = tagUserdata << 32
	threadBits   = tagThread << 32
	bufferBits   = tagBuffer << 32
	internalBits = tagInternal << 32

	plainNaN = 0xFFF8 << 48
)

// The values that need no constructor.
var (
	Nil   Value
	False = makeValue(&falseMark, tagBoolean<<32)
	True  = makeValue(&trueMark, tagBoolean<<32|1)
)

// Bool returns true or false.
func Bool(b bool) Value {
	if b {
		return True
	}
	return False
}

// Number returns a number. Every NaN becomes the same one, since other NaN patterns are tags.
func Number(f float64) Value {
	if f != f {
		return makeValue(&numberMark, plainNaN)
	}
	return makeValue(&numberMark, math.Float64bits(f))
}

// Int returns a number.
func Int(i int) Value { return makeValue(&numberMark, math.Float64bits(float64(i))) }

// Kind returns the type of v.
func (v Value) Kind() Kind {
	if v.IsNumber() {
		return KindNumber
	}
	return Kind(v.bits >> 40)
}

// IsNil reports whether v is nil.
func (v Value) IsNil() bool { return v.ptr == nil }

// IsString reports whether v is a string.
func (v Value) IsString() bool { return v.bits>>40 == tagString>>8 }

// IsFunction reports whether v is a function, in Luau or in Go.
func (v Value) IsFunction() bool { return v.bits>>40 == tagClosure>>8 }

// AsNumber returns v if it is a number. See [Value.ToNumber] to accept numeric strings.
func (v Value) AsNumber() (float64, bool) { return math.Float64frombits(v.bits), v.IsNumber() }

// AsString returns v if it is a string. See [Value.ToText] to accept numbers.
func (v Value) AsString() (string, bool) {
	if !v.IsString() {
		return "", false
	}
	return v.text(), true
}

// AsTable returns v if it is a table, or else nil.
func (v Value) AsTable() *Table {
	if v.bits != tableBits {
		return nil
	}
	return v.table()
}

// AsFunction returns v if it is a function, or else nil.
func (v Value) AsFunction() *Function {
	if !v.IsFunction() {
		return nil
	}
	return v.function()
}

// AsThread returns v if it is a thread, or else nil.
func (v Value) AsThread() *Thread {
	if v.bits != threadBits {
		return nil
	}
	return v.thread()
}

// AsUserdata returns v if it is a userdata, or else nil.
func (v Value) AsUserdata() *Userdata {
	if v.bits != userdataBits {
		return nil
	}
	return v.userdata()
}

// AsObject returns the Go object behind v if there is one, or else nil.
func (v Value) AsObject() Object {
	if v.bits != userdataBits {
		return nil
	}
	return v.userdata().object
}

// AsBuffer returns v if it is a buffer, or else nil.
func (v Value) AsBuffer() *Buffer {
	if v.bits != bufferBits {
		return nil
	}
	return v.buffer()
}

// AsVector returns v if it is a vector.
func (v Value) AsVector() (Vector, bool) {
	if v.bits != vectorBits {
		return Vector{}, false
	}
	return *v.vector(), true
}

// RawEqual is Luau's == without metamethods.
func RawEqual(a, b Value) bool {
	switch {
	case a.IsNumber():
		return b.IsNumber() && math.Float64frombits(a.bits) == math.Float64frombits(b.bits)
	case a.bits != b.bits:
		return false
	case a.bits == vectorBits:
		return *a.vector() == *b.vector()
	}
	return a.ptr == b.ptr || a.IsString() && a.text() == b.text()
}

// identity stands in for an object's address, which differs from run to run, in hashes and in tostring.
type identity uint32

// scrambled spreads consecutive identities over all 32 bits, without collisions.
func (id identity) scrambled() uint32 {
	h := uint32(id) * 0x9E3779B1
	return h ^ h>>15
}
