package lib

import (
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

var utf8Library = vm.SharedTable(
	vm.Func("char", utf8Char),
	vm.Func("codepoint", utf8CodePoint),
	vm.Func("codes", func(t *vm.Thread, args vm.Args) vm.Value {
		return t.Return(nextCode.Value(), vm.String(t.CheckString(args, 0)), vm.Int(0))
	}),
	vm.Func("graphemes", utf8Graphemes),
	vm.Func("len", utf8Len),
	vm.Func("nfcnormalize", normalizer(norm.NFC)),
	vm.Func("nfdnormalize", normalizer(norm.NFD)),
	vm.Func("offset", utf8Offset),
	constant("charpattern", vm.String("[\x00-\x7F\xC2-\xF4][\x80-\xBF]*")),
)

// decode returns the first character of s, which is not empty. Its size is 0 if it is invalid.
func decode(s string) (code rune, size int) {
	if code, size = utf8.DecodeRuneInString(s); code == utf8.RuneError && size == 1 {
		return 0, 0
	}
	return code, size
}

func invalidCode(t *vm.Thread) *vm.Error { return t.Errorf("invalid UTF-8 code") }

// continues reports whether s has a continuation byte at an index.
func continues(s string, at int) bool { return at < len(s) && !utf8.RuneStart(s[at]) }

func utf8Char(t *vm.Thread, args vm.Args) vm.Value {
	var room [64]byte
	out := room[:0]
	for i := range args {
		switch code := rune(t.CheckInt(args, i)); {
		case code < 0 || code > utf8.MaxRune:
			panic(t.ArgError(i, "value out of range"))
		case utf16.IsSurrogate(code):
			// Luau writes these, though it will not read them.
			out = append(out, 0xED, 0x80|byte(code>>6)&0x3F, 0x80|byte(code)&0x3F)
		default:
			out = utf8.AppendRune(out, code)
		}
	}
	return finish(t, out)
}

// checkByteRange reads the second and third arguments as the bounds of a slice of s, which may cross.
func checkByteRange(t *vm.Thread, args vm.Args, s string, defaultLast int) (from, to int) {
	first := position(t.OptInt(args, 1, 1), len(s))
	last := position(t.OptInt(args, 2, defaultLast), len(s))
	if first < 1 {
		panic(t.ArgError(1, "out of range"))
	}
	if last > len(s) {
		panic(t.ArgError(2, "out of range"))
	}
	return first - 1, last
}

func utf8CodePoint(t *vm.Thread, args vm.Args) vm.Value {
	s := t.CheckString(args, 0)
	at, end := checkByteRange(t, args, s, t.OptInt(args, 1, 1))
	checkSlice(t, args, max(end-at, 0))
	codes := make([]vm.Value, 0, 8)
	for at < end {
		code, size := decode(s[at:])
		if size == 0 {
			panic(invalidCode(t))
		}
		codes, at = append(codes, vm.Int(int(code))), at+size
	}
	return t.Return(codes...)
}

var nextCode = vm.SharedNative("", func(t *vm.Thread, args vm.Args) vm.Value {
	s := t.CheckString(args, 0)
	previous, _ := args.At(1).ToNumber()
	at := max(vm.Truncate(previous), 0)
	for at > 0 && continues(s, at) {
		t.Spend(1)
		at++
	}
	if at >= len(s) {
		return vm.None
	}
	code, size := decode(s[at:])
	if size == 0 || continues(s, at+size) {
		panic(invalidCode(t))
	}
	return t.Return(vm.Int(at+1), vm.Int(int(code)))
})

func utf8Len(t *vm.Thread, args vm.Args) vm.Value {
	s := t.CheckString(args, 0)
	at, last := position(t.OptInt(args, 1, 1), len(s))-1, position(t.OptInt(args, 2, -1), len(s))
	if at < 0 || at > len(s) {
		panic(t.ArgError(1, "initial position out of string"))
	}
	if last > len(s) {
		panic(t.ArgError(2, "final position out of string"))
	}
	t.Spend(max(last-at, 0))
	count := 0
	for ; at < last; count++ {
		size := 1
		if s[at] >= utf8.RuneSelf {
			if _, size = decode(s[at:]); size == 0 {
				return t.Return(vm.Nil, vm.Int(at+1))
			}
		}
		at += size
	}
	return vm.Int(count)
}

func utf8Offset(t *vm.Thread, args vm.Args) vm.Value {
	s, n := t.CheckString(args, 0), t.CheckInt(args, 1)
	start := 1
	if n < 0 {
		start = len(s) + 1
	}
	start = position(t.OptInt(args, 2, start), len(s)) - 1
	if start < 0 || start > len(s) {
		panic(t.ArgError(2, "position out of range"))
	}
	if n != 0 && continues(s, start) {
		panic(t.Errorf("initial position is a continuation byte"))
	}
	at, direction, steps := start, 1, n-1
	if n <= 0 {
		direction, steps = -1, -n
	}
	for ; steps > 0 || at > 0 && continues(s, at); t.Spend(1) {
		if at += direction; at < 0 || at > len(s) {
			return vm.Nil
		}
		if at == 0 || !continues(s, at) {
			steps--
		}
	}
	return vm.Int(at + 1)
}
