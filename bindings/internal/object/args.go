package object

import (
	"math"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// Args holds the arguments of a method, without the object itself. Indexes start
// at 0. Each reader converts as Roblox does, or raises Roblox's error.
type Args []vm.Value

// At returns an argument, or nil if there are too few.
func (a Args) At(i int) vm.Value { return vm.Args(a).At(i) }

// Has reports whether an argument is there and is not nil.
func (a Args) Has(i int) bool { return !a.At(i).IsNil() }

// Any returns an argument that is not nil.
func (a Args) Any(i int) vm.Value {
	if !a.Has(i) {
		panic(Errorf("Argument %d missing or nil", i+1))
	}
	return a[i]
}

// CastError returns the error for an argument that is not of the wanted type.
func (a Args) CastError(i int, wanted string) *vm.Error {
	return Errorf("Unable to cast %s to %s", TypeOf(a.Any(i)), wanted)
}

// TypeOf names the type of a value as the engine's errors do.
func TypeOf(v vm.Value) string {
	switch v.Kind() {
	case vm.KindNumber:
		return "double"
	case vm.KindBoolean:
		return "bool"
	case vm.KindVector:
		return "Vector3"
	case vm.KindTable:
		table := v.AsTable()
		if first, _, _ := table.Next(0); first.IsNil() || table.Len() > 0 {
			return "Array"
		}
		return "Dictionary"
	}
	if object := v.AsObject(); object != nil {
		return object.TypeName()
	}
	return v.Kind().String()
}

// String returns a string, or the text of a number.
func (a Args) String(i int) string {
	text, ok := a.At(i).ToText()
	if !ok {
		panic(a.CastError(i, "string"))
	}
	return text
}

// Number returns a number, or a string that reads as one.
func (a Args) Number(i int) float64 { return a.number(i, "double") }

// Int is [Args.Number] through [Truncate].
func (a Args) Int(i int) int64 { return Truncate(a.number(i, "int64")) }

func (a Args) number(i int, wanted string) float64 {
	f, ok := a.At(i).ToNumber()
	if !ok {
		panic(a.CastError(i, wanted))
	}
	return f
}

// Truncate drops the fraction of f. NaN, and whatever does not fit, becomes the
// lowest integer on every processor.
func Truncate(f float64) int64 {
	if math.Abs(f) < 1<<63 {
		return int64(f)
	}
	return math.MinInt64
}

// Integer returns v if it is a whole number that fits in 64 bits.
func Integer(v vm.Value) (int64, bool) {
	f, ok := v.AsNumber()
	n := Truncate(f)
	return n, ok && float64(n) == f
}

// Bool returns a boolean.
func (a Args) Bool(i int) bool { return a.ofKind(i, vm.KindBoolean, "bool").Truthy() }

// Function returns a function.
func (a Args) Function(i int) vm.Value { return a.ofKind(i, vm.KindFunction, "Function") }

// Array returns the elements of a table that is empty or a list.
func (a Args) Array(i int) Args {
	if TypeOf(a.At(i)) != "Array" {
		panic(a.CastError(i, "Array"))
	}
	table := a[i].AsTable()
	return table.Array()[:table.Len()]
}

// Dictionary returns a table that is not a list.
func (a Args) Dictionary(i int) *vm.Table {
	table := a.At(i).AsTable()
	if table == nil || table.Len() > 0 {
		panic(a.CastError(i, "Dictionary"))
	}
	return table
}

func (a Args) ofKind(i int, kind vm.Kind, wanted string) vm.Value {
	if a.At(i).Kind() != kind {
		panic(a.CastError(i, wanted))
	}
	return a[i]
}

// Optional returns what read makes of an argument, or fallback if it is nil or missing.
func Optional[T any](a Args, i int, read func(Args, int) T, fallback T) T {
	if !a.Has(i) {
		return fallback
	}
	return read(a, i)
}

// As returns an argument that is an object of the class, whose Go type is T.
func As[T any](a Args, i int, class *Class) T {
	target := a.At(i).AsObject()
	self, ok := target.(T)
	if !ok || !target.(member).Class().IsA(class) {
		panic(a.CastError(i, class.Name))
	}
	return self
}
