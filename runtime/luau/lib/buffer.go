package lib

import (
	"encoding/binary"
	"math"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

var bufferLibrary = vm.SharedTable(
	vm.Func("copy", bufferCopy),
	vm.Func("create", bufferCreate),
	vm.Func("fill", bufferFill),
	vm.Func("fromstring", bufferFromString),
	vm.Func("len", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Int(len(t.CheckBuffer(args, 0))) }),
	vm.Func("readbits", bufferReadBits),
	vm.Func("readf32", func(t *vm.Thread, args vm.Args) vm.Value {
		return vm.Number(float64(math.Float32frombits(binary.LittleEndian.Uint32(readField(t, args, 4)))))
	}),
	vm.Func("readf64", func(t *vm.Thread, args vm.Args) vm.Value {
		return vm.Number(math.Float64frombits(binary.LittleEndian.Uint64(readField(t, args, 8))))
	}),
	vm.Func("readi8", func(t *vm.Thread, args vm.Args) vm.Value {
		return vm.Int(int(int8(readField(t, args, 1)[0])))
	}),
	vm.Func("readi16", func(t *vm.Thread, args vm.Args) vm.Value {
		return vm.Int(int(int16(binary.LittleEndian.Uint16(readField(t, args, 2)))))
	}),
	vm.Func("readi32", func(t *vm.Thread, args vm.Args) vm.Value {
		return vm.Int(int(int32(binary.LittleEndian.Uint32(readField(t, args, 4)))))
	}),
	vm.Func("readu8", func(t *vm.Thread, args vm.Args) vm.Value {
		return vm.Int(int(readField(t, args, 1)[0]))
	}),
	vm.Func("readu16", func(t *vm.Thread, args vm.Args) vm.Value {
		return vm.Int(int(binary.LittleEndian.Uint16(readField(t, args, 2))))
	}),
	vm.Func("readu32", func(t *vm.Thread, args vm.Args) vm.Value {
		return vm.Int(int(binary.LittleEndian.Uint32(readField(t, args, 4))))
	}),
	vm.Func("readstring", bufferReadString),
	vm.Func("tostring", func(t *vm.Thread, args vm.Args) vm.Value { return finish(t, t.CheckBuffer(args, 0)) }),
	vm.Func("writebits", bufferWriteBits),
	vm.Func("writef32", bufferWriteFloat32),
	vm.Func("writef64", bufferWriteFloat64),
	vm.Func("writei8", bufferWrite8),
	vm.Func("writei16", bufferWrite16),
	vm.Func("writei32", bufferWrite32),
	vm.Func("writeu8", bufferWrite8),
	vm.Func("writeu16", bufferWrite16),
	vm.Func("writeu32", bufferWrite32),
	vm.Func("writestring", bufferWriteString),
)

const maxBufferLen = 1 << 30

func outOfBounds(t *vm.Thread) *vm.Error { return t.Errorf("buffer access out of bounds") }

// window returns size bytes of data from an offset.
func window(t *vm.Thread, data []byte, offset, size int) []byte {
	if offset|size < 0 || offset+size > len(data) {
		panic(outOfBounds(t))
	}
	return data[offset : offset+size]
}

// place reads a buffer and an offset, the first two arguments.
func place(t *vm.Thread, args vm.Args) (data []byte, offset int) {
	if len(args) >= 2 {
		if f, ok := args[1].AsNumber(); ok && args[0].AsBuffer() != nil {
			return args[0].AsBuffer().Bytes, vm.Truncate(f)
		}
	}
	return t.CheckBuffer(args, 0), t.CheckInt(args, 1)
}

func readField(t *vm.Thread, args vm.Args, size int) []byte {
	data, offset := place(t, args)
	return window(t, data, offset, size)
}

func writeField(t *vm.Thread, args vm.Args, size int) (field []byte, value float64) {
	data, offset := place(t, args)
	value = t.CheckNumber(args, 2)
	return window(t, data, offset, size), value
}

func bufferWrite8(t *vm.Thread, args vm.Args) vm.Value {
	field, value := writeField(t, args, 1)
	field[0] = byte(toInt64(value))
	return vm.None
}

func bufferWrite16(t *vm.Thread, args vm.Args) vm.Value {
	field, value := writeField(t, args, 2)
	binary.LittleEndian.PutUint16(field, uint16(toInt64(value)))
	return vm.None
}

func bufferWrite32(t *vm.Thread, args vm.Args) vm.Value {
	field, value := writeField(t, args, 4)
	binary.LittleEndian.PutUint32(field, uint32(toInt64(value)))
	return vm.None
}

func bufferWriteFloat32(t *vm.Thread, args vm.Args) vm.Value {
	field, value := writeField(t, args, 4)
	binary.LittleEndian.PutUint32(field, float32Bits(value))
	return vm.None
}

func bufferWriteFloat64(t *vm.Thread, args vm.Args) vm.Value {
	field, value := writeField(t, args, 8)
	binary.LittleEndian.PutUint64(field, float64Bits(value))
	return vm.None
}

// float64Bits gives every NaN the bits of 0/0 on x86-64, since its own depend on the processor.
func float64Bits(f float64) uint64 {
	if f != f {
		return 0xFFF8 << 48
	}
	return math.Float64bits(f)
}

// float32Bits is float64Bits for f rounded to single precision.
func float32Bits(f float64) uint32 {
	if f != f {
		return 0xFFC0 << 16
	}
	return math.Float32bits(float32(f))
}

func checkCount(t *vm.Thread, count, arg int, name string) int {
	if count < 0 {
		panic(t.ArgError(arg, name))
	}
	return count
}

func bufferCreate(t *vm.Thread, args vm.Args) vm.Value {
	size := checkCount(t, t.CheckInt(args, 0), 0, "size")
	if size > maxBufferLen {
		panic(&vm.Error{Value: vm.String("memory allocation error: block too big")})
	}
	return t.State().NewBuffer(allocate(t, size)).Value()
}

func bufferFromString(t *vm.Thread, args vm.Args) vm.Value {
	s := t.CheckString(args, 0)
	return t.State().NewBuffer(append(allocate(t, len(s))[:0], s...)).Value()
}

func bufferReadString(t *vm.Thread, args vm.Args) vm.Value {
	data, offset := place(t, args)
	return finish(t, window(t, data, offset, checkCount(t, t.CheckInt(args, 2), 2, "size")))
}

func bufferWriteString(t *vm.Thread, args vm.Args) vm.Value {
	data, offset := place(t, args)
	s := t.CheckString(args, 2)
	count := checkCount(t, t.OptInt(args, 3, len(s)), 3, "count")
	if count > len(s) {
		panic(t.Errorf("string length overflow"))
	}
	t.Spend(copy(window(t, data, offset, count), s) / scanBytesPerFuel)
	return vm.None
}

func bufferCopy(t *vm.Thread, args vm.Args) vm.Value {
	target, to := place(t, args)
	source, from := t.CheckBuffer(args, 2), t.OptInt(args, 3, 0)
	count := t.OptInt(args, 4, len(source)-from)
	t.Spend(copy(window(t, target, to, count), window(t, source, from, count)) / scanBytesPerFuel)
	return vm.None
}

func bufferFill(t *vm.Thread, args vm.Args) vm.Value {
	data, offset := place(t, args)
	value := byte(checkWord(t, args, 2))
	data = window(t, data, offset, t.OptInt(args, 3, len(data)-offset))
	t.Spend(len(data) / scanBytesPerFuel)
	for filled := copy(data, []byte{value}); filled < len(data); {
		filled += copy(data[filled:], data[:filled])
	}
	return vm.None
}

// bitField is a run of up to 32 bits in a buffer.
type bitField struct {
	bytes []byte // the ones that it touches
	shift int64
	mask  uint64
}

func checkBitField(t *vm.Thread, data []byte, offset int64, count int) bitField {
	if offset >= 0 && uint(count) > 32 {
		panic(t.Errorf("bit count is out of range of [0; 32]"))
	}
	if offset < 0 || offset > int64(8*len(data)-count) {
		panic(outOfBounds(t))
	}
	return bitField{data[offset/8 : (offset+int64(count)+7)/8], offset % 8, (1<<count - 1) << (offset % 8)}
}

func bufferReadBits(t *vm.Thread, args vm.Args) vm.Value {
	field := checkBitField(t, t.CheckBuffer(args, 0), toInt64(t.CheckNumber(args, 1)), t.CheckInt(args, 2))
	var all uint64
	for i, b := range field.bytes {
		all |= uint64(b) << (8 * i)
	}
	return word(uint32(all & field.mask >> field.shift))
}

func bufferWriteBits(t *vm.Thread, args vm.Args) vm.Value {
	data, offset := t.CheckBuffer(args, 0), toInt64(t.CheckNumber(args, 1))
	count, value := t.CheckInt(args, 2), checkWord(t, args, 3)
	field := checkBitField(t, data, offset, count)
	placed := uint64(value) << field.shift & field.mask
	for i, b := range field.bytes {
		field.bytes[i] = b&^byte(field.mask>>(8*i)) | byte(placed>>(8*i))
	}
	return vm.None
}
