package lib

import (
	"bytes"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// directive is one conversion of string.format, as in C's printf.
type directive struct {
	left, plus, space, alternate, zeros bool

	width     int
	precision int // -1 if there is none
	verb      byte
}

const (
	// usualField has room for any width or precision, with a sign and 20 more digits.
	usualField = 128
	// hugeField has room for the 309 digits of the largest number too.
	hugeField = 512
)

func stringFormat(t *vm.Thread, args vm.Args) vm.Value {
	format := t.CheckString(args, 0)
	t.Spend(len(format))
	var room scratch
	out, arg := room[:0], 0
	for {
		plain := 0
		for plain < len(format) && format[plain] != '%' {
			plain++
		}
		if plain > 0 {
			out = put(t, out, format[:plain])
		}
		if plain == len(format) {
			return finish(t, out)
		}
		format = format[plain+1:]
		if strings.HasPrefix(format, "%") {
			out, format = put(t, out, "%"), format[1:]
			continue
		}
		arg++
		value := t.CheckAny(args, arg)
		t.Spend(lookupFuel)
		if strings.HasPrefix(format, "*") {
			var isText bool
			if out, isText = putText(t, out, value); !isText {
				out = put(t, out, t.ToString(value))
			}
			format = format[1:]
			continue
		}
		var d directive
		format = d.parse(t, format)
		out = d.convert(t, grow(t, out, usualField), args, arg)
	}
}

// parse reads what follows a percent sign, and returns the rest.
func (d *directive) parse(t *vm.Thread, format string) string {
	d.precision = -1
	if format != "" && format[0] >= 'A' {
		d.verb = format[0]
		return format[1:]
	}
	rest := strings.TrimLeft(format, "-+ #0")
	flags := format[:len(format)-len(rest)]
	if len(flags) > 5 {
		panic(t.Errorf("invalid format (repeated flags)"))
	}
	for _, flag := range []byte(flags) {
		d.left = d.left || flag == '-'
		d.plus = d.plus || flag == '+'
		d.space = d.space || flag == ' '
		d.alternate = d.alternate || flag == '#'
		d.zeros = d.zeros || flag == '0'
	}
	d.width, rest = twoDigits(rest)
	if strings.HasPrefix(rest, ".") {
		d.precision, rest = twoDigits(rest[1:])
	}
	if rest == "" {
		return ""
	}
	if d.verb = rest[0]; digits.has(d.verb) {
		panic(t.Errorf("invalid format (width or precision too long)"))
	}
	return rest[1:]
}

func twoDigits(s string) (n int, rest string) {
	for i := 0; i < 2 && s != "" && digits.has(s[0]); i++ {
		n, s = n*10+int(s[0]-'0'), s[1:]
	}
	return n, s
}

// convert appends one argument. out has room for a usual field.
func (d *directive) convert(t *vm.Thread, out []byte, args vm.Args, arg int) []byte {
	start := len(out)
	switch d.verb {
	case 'd', 'i':
		n := toInt64(t.CheckNumber(args, arg))
		return d.appendInteger(d.appendSign(out, n < 0), start, uint64(max(n, -n)), 10)
	case 'u':
		return d.appendInteger(out, start, toUint64(t.CheckNumber(args, arg)), 10)
	case 'o':
		return d.appendInteger(out, start, toUint64(t.CheckNumber(args, arg)), 8)
	case 'x', 'X':
		n := toUint64(t.CheckNumber(args, arg))
		if d.alternate && n != 0 {
			out = append(out, "0x"...)
		}
		return d.capitalize(d.appendInteger(out, start, n, 16), start)
	case 'e', 'E', 'f', 'g', 'G':
		f := t.CheckNumber(args, arg)
		if math.Abs(f) >= 1e20 {
			out = grow(t, out, hugeField)
		}
		out = d.capitalize(d.appendFloat(out, f), start)
		t.Spend(8 * (len(out) - start))
		return out
	case 'c':
		return d.pad(append(out, byte(t.CheckInt(args, arg))), start)
	case 's':
		return d.appendString(t, out, t.CheckString(args, arg))
	case 'q':
		return appendQuoted(t, out, t.CheckString(args, arg))
	case '*':
		panic(t.Errorf("'%%*' does not take a form"))
	}
	panic(t.Errorf("%s", beforeZero(t, "invalid option '%"+string([]byte{d.verb})+"' to 'format'")))
}

// toUint64 converts as C does on x86-64, where a negative number wraps around.
func toUint64(f float64) uint64 {
	if f >= 1<<63 {
		return uint64(toInt64(f-1<<63)) ^ 1<<63
	}
	return uint64(toInt64(f))
}

func (d *directive) appendSign(out []byte, negative bool) []byte {
	switch {
	case negative:
		return append(out, '-')
	case d.plus:
		return append(out, '+')
	case d.space:
		return append(out, ' ')
	}
	return out
}

// appendInteger completes the field that begins at start, where its sign or prefix already is.
func (d *directive) appendInteger(out []byte, start int, n uint64, base int) []byte {
	body := len(out)
	if n != 0 || d.precision != 0 {
		out = strconv.AppendUint(out, n, base)
	}
	out = insert(out, body, '0', d.precision-(len(out)-body))
	if base == 8 && d.alternate && (len(out) == body || out[body] != '0') {
		out = insert(out, body, '0', 1)
	}
	if d.zeros && !d.left && d.precision < 0 {
		return insert(out, body, '0', d.width-(len(out)-start))
	}
	return d.pad(out, start)
}

func (d *directive) appendFloat(out []byte, f float64) []byte {
	start := len(out)
	// The sign of a NaN depends on the processor. This one is that of 0/0 on x86-64.
	out = d.appendSign(out, math.Signbit(f) || f != f)
	if f != f {
		return d.pad(append(out, "nan"...), start)
	}
	if f = math.Abs(f); f > math.MaxFloat64 {
		return d.pad(append(out, "inf"...), start)
	}
	body, precision := len(out), d.precision
	if precision < 0 {
		precision = 6
	}
	if verb := d.verb | 0x20; verb == 'g' {
		out = d.appendGeneral(out, f, max(precision, 1))
	} else if verb == 'f' {
		out = appendFixed(out, f, precision)
	} else {
		out = strconv.AppendFloat(out, f, 'e', precision, 64)
	}
	if d.alternate && bytes.IndexByte(out[body:], '.') < 0 {
		out = insert(out, mantissaEnd(out, body), '.', 1)
	}
	if d.zeros && !d.left {
		return insert(out, body, '0', d.width-(len(out)-start))
	}
	return d.pad(out, start)
}

// appendFixed appends f, which is not negative, with that many decimals. Everyday numbers are scaled
// and rounded exactly in integers.
func appendFixed(out []byte, f float64, decimals int) []byte {
	if f < 0x1p-11 || f >= 1e12 || decimals > 6 {
		return strconv.AppendFloat(out, f, 'f', decimals, 64)
	}
	mantissa, shift := math.Float64bits(f)&(1<<52-1)|1<<52, 1075-math.Float64bits(f)>>52
	high, low := bits.Mul64(mantissa, uint64(math.Pow10(decimals)))
	scaled, dropped := high<<(64-shift)|low>>shift, low<<(64-shift)
	if dropped|scaled&1 > 1<<63 { // ties go to even
		scaled++
	}
	body := len(out)
	out = strconv.AppendUint(out, scaled, 10)
	out = insert(out, body, '0', decimals+1-(len(out)-body))
	return insert(out, len(out)-decimals, '.', min(decimals, 1))
}

// appendGeneral appends f with that many significant digits, with an exponent only if it needs one.
func (d *directive) appendGeneral(out []byte, f float64, significant int) []byte {
	body := len(out)
	out = strconv.AppendFloat(out, f, 'e', significant-1, 64)
	exponent, _ := strconv.Atoi(string(out[mantissaEnd(out, body)+1:]))
	if exponent >= -4 && exponent < significant {
		out = strconv.AppendFloat(out[:body], f, 'f', significant-1-exponent, 64)
	}
	if d.alternate || bytes.IndexByte(out[body:], '.') < 0 {
		return out
	}
	end := mantissaEnd(out, body)
	return append(bytes.TrimSuffix(bytes.TrimRight(out[:end], "0"), []byte(".")), out[end:]...)
}

func mantissaEnd(out []byte, body int) int {
	if e := bytes.IndexByte(out[body:], 'e'); e >= 0 {
		return body + e
	}
	return len(out)
}

func (d *directive) appendString(t *vm.Thread, out []byte, s string) []byte {
	const widerThanAnyField = 100
	bare := *d == directive{precision: -1, verb: 's'}
	if bare || d.precision < 0 && len(s) >= widerThanAnyField {
		return put(t, out, s)
	}
	if d.precision >= 0 {
		s = s[:min(len(s), d.precision)]
	}
	return d.pad(append(out, beforeZero(t, s)...), len(out))
}

func appendQuoted(t *vm.Thread, out []byte, s string) []byte {
	t.Spend(2 * len(s))
	out = append(out, '"')
	for i, c := range []byte(s) {
		switch c {
		case '"', '\\', '\n':
			out = put(t, put(t, out, `\`), s[i:i+1])
		case '\r':
			out = put(t, out, `\r`)
		case 0:
			out = put(t, out, `\000`)
		default:
			out = put(t, out, s[i:i+1])
		}
	}
	return put(t, out, `"`)
}

// pad fills the field that begins at start with spaces.
func (d *directive) pad(out []byte, start int) []byte {
	missing := d.width - (len(out) - start)
	if d.left {
		start = len(out)
	}
	return insert(out, start, ' ', missing)
}

// capitalize gives the field that begins at start the case of the verb.
func (d *directive) capitalize(out []byte, start int) []byte {
	for i := start; d.verb < 'a' && i < len(out); i++ {
		if out[i] >= 'a' {
			out[i] -= 'a' - 'A'
		}
	}
	return out
}

// insert puts count copies of c at a place in out, which has room for them.
func insert(out []byte, at int, c byte, count int) []byte {
	if count > 0 {
		out = out[:len(out)+count]
		copy(out[at+count:], out[at:])
		for i := range count {
			out[at+i] = c
		}
	}
	return out
}
