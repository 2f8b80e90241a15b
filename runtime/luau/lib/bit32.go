package lib

import (
	"math"
	"math/bits"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

var bit32Library = vm.SharedTable(
	vm.Func("arshift", bit32ArithmeticShift),
	vm.Func("band", bit32And),
	vm.Func("bnot", func(t *vm.Thread, args vm.Args) vm.Value { return word(^checkWord(t, args, 0)) }),
	vm.Func("bor", bit32Or),
	vm.Func("btest", func(t *vm.Thread, args vm.Args) vm.Value {
		common, _ := bit32And(t, args).AsNumber()
		return vm.Bool(common != 0)
	}),
	vm.Func("bxor", bit32Xor),
	vm.Func("byteswap", func(t *vm.Thread, args vm.Args) vm.Value {
		return word(bits.ReverseBytes32(checkWord(t, args, 0)))
	}),
	vm.Func("countlz", func(t *vm.Thread, args vm.Args) vm.Value {
		return vm.Int(bits.LeadingZeros32(checkWord(t, args, 0)))
	}),
	vm.Func("countrz", func(t *vm.Thread, args vm.Args) vm.Value {
		return vm.Int(bits.TrailingZeros32(checkWord(t, args, 0)))
	}),
	vm.Func("extract", bit32Extract),
	vm.Func("lrotate", func(t *vm.Thread, args vm.Args) vm.Value {
		n, count := wordAndCount(t, args)
		return word(bits.RotateLeft32(n, count))
	}),
	vm.Func("lshift", func(t *vm.Thread, args vm.Args) vm.Value { return word(shiftLeft(wordAndCount(t, args))) }),
	vm.Func("replace", bit32Replace),
	vm.Func("rrotate", func(t *vm.Thread, args vm.Args) vm.Value {
		n, count := wordAndCount(t, args)
		return word(bits.RotateLeft32(n, -count))
	}),
	vm.Func("rshift", func(t *vm.Thread, args vm.Args) vm.Value {
		n, count := wordAndCount(t, args)
		return word(shiftLeft(n, -count))
	}),
)

func word(n uint32) vm.Value { return vm.Int(int(n)) }

// checkWord returns a number argument modulo 2^32.
func checkWord(t *vm.Thread, args vm.Args, i int) uint32 {
	return uint32(toInt64(t.CheckNumber(args, i)))
}

// twoNumbers reports whether the arguments are exactly two numbers, which need no further checks.
func twoNumbers(args vm.Args) (a, b float64, ok bool) {
	if len(args) != 2 {
		return 0, 0, false
	}
	a, ok = args[0].AsNumber()
	b, alsoOK := args[1].AsNumber()
	return a, b, ok && alsoOK
}

func wordAndCount(t *vm.Thread, args vm.Args) (uint32, int) {
	if n, count, ok := twoNumbers(args); ok {
		return uint32(toInt64(n)), vm.Truncate(count)
	}
	count := t.CheckInt(args, 1)
	return checkWord(t, args, 0), count
}

func bit32And(t *vm.Thread, args vm.Args) vm.Value {
	if a, b, ok := twoNumbers(args); ok {
		return word(uint32(toInt64(a) & toInt64(b)))
	}
	result := uint32(math.MaxUint32)
	for i := range args {
		result &= checkWord(t, args, i)
	}
	return word(result)
}

func bit32Or(t *vm.Thread, args vm.Args) vm.Value {
	if a, b, ok := twoNumbers(args); ok {
		return word(uint32(toInt64(a) | toInt64(b)))
	}
	var result uint32
	for i := range args {
		result |= checkWord(t, args, i)
	}
	return word(result)
}

func bit32Xor(t *vm.Thread, args vm.Args) vm.Value {
	if a, b, ok := twoNumbers(args); ok {
		return word(uint32(toInt64(a) ^ toInt64(b)))
	}
	var result uint32
	for i := range args {
		result ^= checkWord(t, args, i)
	}
	return word(result)
}

func shiftLeft(n uint32, count int) uint32 {
	if count < 0 {
		return n >> -count
	}
	return n << count
}

func bit32ArithmeticShift(t *vm.Thread, args vm.Args) vm.Value {
	n, count := checkWord(t, args, 0), t.CheckInt(args, 1)
	if count < 0 {
		return word(n << -count)
	}
	return word(uint32(int32(n) >> count))
}

// checkField reads the position and the optional width of a run of bits.
func checkField(t *vm.Thread, args vm.Args, i int) (shift int, mask uint32) {
	shift, width := t.CheckInt(args, i), t.OptInt(args, i+1, 1)
	switch {
	case shift < 0:
		panic(t.ArgError(i, "field cannot be negative"))
	case width <= 0:
		panic(t.ArgError(i+1, "width must be positive"))
	case shift+width > 32:
		panic(t.Errorf("trying to access non-existent bits"))
	}
	return shift, (1<<width - 1) << shift
}

func bit32Extract(t *vm.Thread, args vm.Args) vm.Value {
	n := checkWord(t, args, 0)
	shift, mask := checkField(t, args, 1)
	return word(n & mask >> shift)
}

func bit32Replace(t *vm.Thread, args vm.Args) vm.Value {
	n, field := checkWord(t, args, 0), checkWord(t, args, 1)
	shift, mask := checkField(t, args, 2)
	return word(n&^mask | field<<shift&mask)
}
