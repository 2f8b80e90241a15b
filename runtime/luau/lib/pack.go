package lib

import (
	"math"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

type packKind uint8

const (
	packSigned packKind = iota
	packUnsigned
	packFloat
	packFixed      // a string of a given size
	packCounted    // a string after its length
	packTerminated // a string before a zero
	packPadding
	packAlign
	packNothing // a space or a setting
)

// packField is one option of a format.
type packField struct {
	kind    packKind
	size    int
	padding int // the bytes before it that align it
}

// packFormat reads the format of string.pack, string.packsize and string.unpack.
type packFormat struct {
	t         *vm.Thread
	rest      string
	bigEndian bool
	alignment int
}

func checkPackFormat(t *vm.Thread, args vm.Args) packFormat {
	format := t.CheckString(args, 0)
	t.Spend(lookupFuel * len(format))
	return packFormat{t: t, rest: beforeZero(t, format), alignment: 1}
}

// next reads the option that applies at an offset in the data.
func (f *packFormat) next(offset int) packField {
	kind, size := f.option()
	alignment := size
	if kind == packAlign {
		var model packKind
		if f.rest != "" {
			model, alignment = f.option()
		}
		if model == packFixed || alignment == 0 {
			panic(f.t.ArgError(0, "invalid next option for option 'X'"))
		}
	}
	if alignment = min(alignment, f.alignment); alignment <= 1 || kind == packFixed {
		return packField{kind, size, 0}
	}
	if alignment&(alignment-1) != 0 {
		panic(f.t.ArgError(0, "format asks for alignment not power of 2"))
	}
	return packField{kind, size, -offset & (alignment - 1)}
}

func (f *packFormat) option() (kind packKind, size int) {
	c := f.rest[0]
	f.rest = f.rest[1:]
	integer := packSigned
	if c < 'a' {
		integer = packUnsigned
	}
	switch c {
	case 'b', 'B':
		return integer, 1
	case 'h', 'H':
		return integer, 2
	case 'j', 'J', 'T':
		return integer, 4
	case 'l', 'L':
		return integer, 8
	case 'i', 'I':
		return integer, f.integerSize(4)
	case 'f':
		return packFloat, 4
	case 'd', 'n':
		return packFloat, 8
	case 's':
		return packCounted, f.integerSize(4)
	case 'c':
		if size = f.number(-1); size < 0 {
			panic(f.t.Errorf("missing size for format option 'c'"))
		}
		return packFixed, size
	case 'z':
		return packTerminated, 0
	case 'x':
		return packPadding, 1
	case 'X':
		return packAlign, 0
	case '<', '=', '>':
		f.bigEndian = c == '>'
	case '!':
		f.alignment = f.integerSize(8)
	case ' ':
	default:
		panic(f.t.Errorf("invalid format option '%s'", []byte{c}))
	}
	return packNothing, 0
}

func (f *packFormat) number(fallback int) int {
	if f.rest == "" || !digits.has(f.rest[0]) {
		return fallback
	}
	n := 0
	for ; f.rest != "" && digits.has(f.rest[0]); f.rest = f.rest[1:] {
		if n = 10*n + int(f.rest[0]-'0'); n > vm.MaxStringLen {
			panic(f.t.Errorf("size specifier is too large"))
		}
	}
	return n
}

func (f *packFormat) integerSize(fallback int) int {
	size := f.number(fallback)
	if size < 1 || size > 16 {
		panic(f.t.Errorf("integral size (%d) out of limits [1,16]", size))
	}
	return size
}

// byteIndex returns where the byte of a given significance lies in a number of that size.
func (f *packFormat) byteIndex(significance, size int) int {
	if f.bigEndian {
		return size - 1 - significance
	}
	return significance
}

// write fills field, which is zeroed, with an integer.
func (f *packFormat) write(field []byte, n uint64, signed bool) {
	for i := range field {
		if i < 8 {
			field[f.byteIndex(i, len(field))] = byte(n >> (8 * i))
		} else if signed && int64(n) < 0 {
			field[f.byteIndex(i, len(field))] = 0xFF
		}
	}
}

func (f *packFormat) read(field string, signed bool) (n uint64) {
	size := len(field)
	for i := range min(size, 8) {
		n |= uint64(field[f.byteIndex(i, size)]) << (8 * i)
	}
	var extension byte
	if signed {
		unused := max(64-8*size, 0)
		n = uint64(int64(n<<unused) >> unused)
		extension = byte(int64(n) >> 63)
	}
	for i := 8; i < size; i++ {
		if field[f.byteIndex(i, size)] != extension {
			panic(f.t.Errorf("%d-byte integer does not fit into Lua Integer", size))
		}
	}
	return n
}

func stringPack(t *vm.Thread, args vm.Args) vm.Value {
	format := checkPackFormat(t, args)
	var room scratch
	out, arg := room[:0], 0
	for format.rest != "" {
		field := format.next(len(out))
		start := len(out) + field.padding
		// Spare capacity has never been written, so it is zero.
		out = grow(t, out, field.padding+field.size)[:start+field.size]
		if field.kind < packPadding {
			arg++
			if arg == len(args) {
				args = append(args[:arg:arg], vm.Nil) // a missing value is reported as nil
			}
			out = format.pack(out, start, field.kind, args, arg)
		}
	}
	return finish(t, out)
}

// pack writes an argument into the field that is out[start:], and appends what follows the field.
func (f *packFormat) pack(out []byte, start int, kind packKind, args vm.Args, arg int) []byte {
	t, field := f.t, out[start:]
	width := 8 * len(field)
	check := func(ok bool, problem string) {
		if !ok {
			panic(t.ArgError(arg, problem))
		}
	}
	switch kind {
	case packSigned:
		n := toInt64(t.CheckNumber(args, arg))
		check(n>>(width-1) == n>>63, "integer overflow")
		f.write(field, uint64(n), true)
	case packUnsigned:
		n := uint64(toInt64(t.CheckNumber(args, arg)))
		check(n>>width == 0, "unsigned overflow")
		f.write(field, n, false)
	case packFloat:
		if n := t.CheckNumber(args, arg); width == 32 {
			f.write(field, uint64(float32Bits(n)), false)
		} else {
			f.write(field, float64Bits(n), false)
		}
	case packFixed:
		s := t.CheckString(args, arg)
		check(len(s) <= len(field), "string longer than given size")
		copy(field, s)
	case packCounted:
		s := t.CheckString(args, arg)
		check(len(s)>>width == 0, "string length does not fit in given size")
		f.write(field, uint64(len(s)), false)
		return put(t, out, s)
	case packTerminated:
		s := t.CheckString(args, arg)
		check(index(t, s, 0, "\x00") < 0, "string contains zeros")
		return put(t, put(t, out, s), "\x00")
	}
	return out
}

func stringPackSize(t *vm.Thread, args vm.Args) vm.Value {
	format, total := checkPackFormat(t, args), 0
	for format.rest != "" {
		field := format.next(total)
		if field.kind == packCounted || field.kind == packTerminated {
			panic(t.ArgError(0, "variable-length format"))
		}
		if total += field.padding + field.size; total > vm.MaxStringLen {
			panic(t.ArgError(0, "format result too large"))
		}
	}
	return vm.Int(total)
}

func stringUnpack(t *vm.Thread, args vm.Args) vm.Value {
	format, data := checkPackFormat(t, args), t.CheckString(args, 1)
	at := max(position(t.OptInt(args, 2, 1), len(data)), 1) - 1
	if at > len(data) {
		panic(t.ArgError(2, "initial position out of string"))
	}
	values := make([]vm.Value, 0, 8)
	for format.rest != "" {
		field := format.next(at)
		start := at + field.padding
		if at = start + field.size; at > len(data) {
			panic(t.ArgError(1, "data string too short"))
		}
		if field.kind < packPadding {
			if len(args)+len(values)+2 > maxValues {
				panic(t.Errorf("stack overflow (too many results)"))
			}
			var value vm.Value
			value, at = format.unpack(data, start, at, field.kind)
			values = append(values, value)
		}
	}
	return t.Return(append(values, vm.Int(at+1))...)
}

// unpack reads the value whose field is data[start:end], and returns it with the offset after it.
func (f *packFormat) unpack(data string, start, end int, kind packKind) (vm.Value, int) {
	t, field := f.t, data[start:end]
	switch kind {
	case packSigned:
		return vm.Number(float64(int64(f.read(field, true)))), end
	case packUnsigned:
		return vm.Number(float64(f.read(field, false))), end
	case packFloat:
		if len(field) == 4 {
			return vm.Number(float64(math.Float32frombits(uint32(f.read(field, false))))), end
		}
		return vm.Number(math.Float64frombits(f.read(field, false))), end
	case packCounted:
		length := f.read(field, false)
		if length > uint64(len(data)-end) {
			panic(t.ArgError(1, "data string too short"))
		}
		start, end = end, end+int(length)
	case packTerminated:
		if end = index(t, data, start, "\x00"); end < 0 {
			panic(t.ArgError(1, "unfinished string for format 'z'"))
		}
		return substring(t, data, start, end), end + 1
	}
	return substring(t, data, start, end), end
}
