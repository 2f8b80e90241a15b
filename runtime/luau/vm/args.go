package vm

import (
	"fmt"
	"math"
)

// Args holds the arguments of a native. Indexes start at 0, and error messages count from 1.
type Args []Value

// At returns an argument, or nil if there are too few.
func (a Args) At(i int) Value {
	if i < len(a) {
		return a[i]
	}
	return Nil
}

// ArgError returns the error for an argument with a wrong value.
func (t *Thread) ArgError(i int, problem string) *Error {
	return t.Errorf("invalid argument #%d%s (%s)", i+1, t.calledName(), problem)
}

// TypeError returns the error for an argument that is missing or of a wrong type.
func (t *Thread) TypeError(args Args, i int, expected string) *Error {
	if i >= len(args) {
		return t.Errorf("missing argument #%d%s (%s expected)", i+1, t.calledName(), expected)
	}
	return t.ArgError(i, fmt.Sprintf("%s expected, got %s", expected, t.TypeName(args[i])))
}

func (t *Thread) calledName() string {
	if site, ok := t.Level(0); ok && site.Function.proto.Name != "" {
		return " to '" + site.Function.proto.Name + "'"
	}
	return ""
}

// CheckAny returns an argument that may be nil but not missing.
func (t *Thread) CheckAny(args Args, i int) Value {
	if i >= len(args) {
		panic(t.missingArg(i))
	}
	return args[i]
}

func (t *Thread) missingArg(i int) *Error { return t.Errorf("missing argument #%d", i+1) }

// CheckNumber returns a number argument, or a string argument that reads as one.
func (t *Thread) CheckNumber(args Args, i int) float64 {
	if i < len(args) && args[i].isFloat() {
		return args[i].float()
	}
	return t.convertNumber(args, i)
}

func (t *Thread) convertNumber(args Args, i int) float64 {
	t.SpendOnText(args.At(i))
	f, ok := args.At(i).ToNumber()
	if !ok {
		panic(t.TypeError(args, i, "number"))
	}
	return f
}

// CheckInt returns a number argument through [Truncate].
func (t *Thread) CheckInt(args Args, i int) int {
	if i < len(args) && args[i].isFloat() {
		return Truncate(args[i].float())
	}
	return Truncate(t.convertNumber(args, i))
}

// Truncate drops the fraction of f. Like the reference on x86-64, it turns NaN and anything outside
// 32 bits into the lowest 32-bit integer.
func Truncate(f float64) int {
	if f > math.MinInt32 && f < math.MaxInt32+1 {
		return int(f)
	}
	return math.MinInt32
}

// CheckString returns a string argument, or the text of a number argument.
func (t *Thread) CheckString(args Args, i int) string {
	if i < len(args) && args[i].IsString() {
		return args[i].text()
	}
	text, ok := args.At(i).ToText()
	if !ok {
		panic(t.TypeError(args, i, "string"))
	}
	return text
}

// CheckTable returns a table argument.
func (t *Thread) CheckTable(args Args, i int) *Table {
	if i >= len(args) || args[i].bits != tableBits {
		panic(t.TypeError(args, i, "table"))
	}
	return args[i].table()
}

// CheckFunction returns a function argument.
func (t *Thread) CheckFunction(args Args, i int) Value { return t.checkKind(args, i, KindFunction) }

// CheckThread returns a thread argument.
func (t *Thread) CheckThread(args Args, i int) *Thread {
	return t.checkKind(args, i, KindThread).thread()
}

// CheckBuffer returns the bytes of a buffer argument.
func (t *Thread) CheckBuffer(args Args, i int) []byte {
	return t.checkKind(args, i, KindBuffer).buffer().Bytes
}

// CheckVector returns a vector argument.
func (t *Thread) CheckVector(args Args, i int) Vector {
	return *t.checkKind(args, i, KindVector).vector()
}

// CheckBool returns a boolean argument.
func (t *Thread) CheckBool(args Args, i int) bool { return t.checkKind(args, i, KindBoolean).Truthy() }

func (t *Thread) checkKind(args Args, i int, kind Kind) Value {
	if i >= len(args) || args[i].bits>>40 != tagPrefix>>8|uint64(kind) {
		panic(t.TypeError(args, i, kind.String()))
	}
	return args[i]
}

// OptNumber is [Thread.CheckNumber] with a fallback for a nil or missing argument.
func (t *Thread) OptNumber(args Args, i int, fallback float64) float64 {
	if args.At(i).IsNil() {
		return fallback
	}
	return t.CheckNumber(args, i)
}

// OptInt is [Thread.CheckInt] with a fallback for a nil or missing argument.
func (t *Thread) OptInt(args Args, i, fallback int) int {
	switch {
	case i >= len(args) || args[i].IsNil():
		return fallback
	case args[i].isFloat():
		return Truncate(args[i].float())
	}
	return Truncate(t.convertNumber(args, i))
}

// OptString is [Thread.CheckString] with a fallback for a nil or missing argument.
func (t *Thread) OptString(args Args, i int, fallback string) string {
	if args.At(i).IsNil() {
		return fallback
	}
	return t.CheckString(args, i)
}
