package lib

import (
	"slices"
	"strings"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

var stringLibrary = vm.SharedTable(
	vm.Func("byte", stringByte),
	vm.Func("char", stringChar),
	vm.Func("find", stringFind),
	vm.Func("format", stringFormat),
	vm.Func("gmatch", stringGmatch),
	vm.Func("gsub", stringGsub),
	vm.Func("len", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Int(len(t.CheckString(args, 0))) }),
	vm.Func("lower", func(t *vm.Thread, args vm.Args) vm.Value { return switchCase(t, args, 'A') }),
	vm.Func("match", stringMatch),
	vm.Func("pack", stringPack),
	vm.Func("packsize", stringPackSize),
	vm.Func("rep", stringRep),
	vm.Func("reverse", stringReverse),
	vm.Func("split", stringSplit),
	vm.Func("sub", stringSub),
	vm.Func("unpack", stringUnpack),
	vm.Func("upper", func(t *vm.Thread, args vm.Args) vm.Value { return switchCase(t, args, 'a') }),
)

var stringMetatable = vm.SharedTable(constant("__index", stringLibrary.Value()))

// byteStrings holds every string of one byte.
var byteStrings = func() (values [256]vm.Value) {
	all := make([]byte, len(values))
	for c := range all {
		all[c] = byte(c)
		values[c] = vm.OwnedString(all[c : c+1])
	}
	return values
}()

// substring returns s[from:to]. It shares the bytes of s, unless that would let a scrap keep a much
// larger string alive.
func substring(t *vm.Thread, s string, from, to int) vm.Value {
	const largeString, smallShare = 4096, 64
	part := s[from:to]
	switch {
	case len(part) == 1:
		return byteStrings[part[0]]
	case len(s) > largeString && len(part) < len(s)/smallShare:
		t.Reserve(len(part) + objectBytes)
		part = strings.Clone(part)
	}
	return vm.String(part)
}

func stringSub(t *vm.Thread, args vm.Args) vm.Value {
	s := t.CheckString(args, 0)
	from := max(position(t.CheckInt(args, 1), len(s)), 1) - 1
	to := min(position(t.OptInt(args, 2, -1), len(s)), len(s))
	return substring(t, s, min(from, to), to)
}

func stringByte(t *vm.Thread, args vm.Args) vm.Value {
	s := t.CheckString(args, 0)
	first := position(t.OptInt(args, 1, 1), len(s))
	to := min(position(t.OptInt(args, 2, first), len(s)), len(s))
	s = s[min(max(first, 1)-1, to):to]
	if len(s) == 1 {
		return vm.Int(int(s[0]))
	}
	checkSlice(t, args, len(s))
	slots, result := t.ReturnSlots(len(s))
	for i := range slots {
		slots[i] = vm.Int(int(s[i]))
	}
	return result
}

func stringChar(t *vm.Thread, args vm.Args) vm.Value {
	var room [32]byte
	out := room[:0]
	for i := range args {
		code := t.CheckInt(args, i)
		if uint(code) > 0xFF {
			panic(t.ArgError(i, "invalid value"))
		}
		out = append(out, byte(code))
	}
	return finish(t, out)
}

// switchCase changes the case of the 26 letters that start at first.
func switchCase(t *vm.Thread, args vm.Args, first byte) vm.Value {
	s := t.CheckString(args, 0)
	t.Spend(len(s))
	at := 0
	for at < len(s) && s[at]-first >= 26 {
		at++
	}
	if at == len(s) {
		return vm.String(s)
	}
	out := allocate(t, len(s))
	for i, c := range []byte(s) {
		var flip byte
		if c-first < 26 {
			flip = 'a' - 'A'
		}
		out[i] = c ^ flip
	}
	return vm.OwnedString(out)
}

func stringRep(t *vm.Thread, args vm.Args) vm.Value {
	s, count := t.CheckString(args, 0), max(t.CheckInt(args, 1), 0)
	if len(s)*count > vm.MaxStringLen {
		panic(t.Errorf("resulting string too large"))
	}
	t.Reserve(len(s)*count + objectBytes)
	return vm.String(strings.Repeat(s, count))
}

func stringReverse(t *vm.Thread, args vm.Args) vm.Value {
	s := t.CheckString(args, 0)
	out := allocate(t, len(s))
	copy(out, s)
	slices.Reverse(out)
	return vm.OwnedString(out)
}

func stringSplit(t *vm.Thread, args vm.Args) vm.Value {
	s, separator := t.CheckString(args, 0), t.OptString(args, 1, ",")
	t.Reserve(objectBytes)
	if separator == "" {
		parts := newArray(t, len(s))
		for i, c := range []byte(s) {
			parts.Array()[i] = byteStrings[c]
		}
		return parts.Value()
	}
	count := 1
	for at := index(t, s, 0, separator); at >= 0; at = index(t, s, at+len(separator), separator) {
		count++
	}
	parts, from := newArray(t, count), 0
	for i := range count - 1 {
		to := index(t, s, from, separator)
		parts.Array()[i], from = substring(t, s, from, to), to+len(separator)
	}
	parts.Array()[count-1] = substring(t, s, from, len(s))
	return parts.Value()
}

// index returns the first place at or after from where s holds text, or -1.
func index(t *vm.Thread, s string, from int, text string) int {
	at := strings.Index(s[from:], text)
	if at < 0 {
		t.Spend((len(s) - from) / scanBytesPerFuel)
		return -1
	}
	t.Spend(4 + (at+len(text))/scanBytesPerFuel)
	return from + at
}
