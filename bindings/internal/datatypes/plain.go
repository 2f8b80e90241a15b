package datatypes

import (
	"strconv"
	"strings"

	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// plainBytes is what making a value is charged as: its allocation, and some arithmetic.
const plainBytes = 256

// contents is what a plain value holds.
type contents interface {
	comparable
	String() string
}

// plain is a value that never changes.
type plain[T contents] struct {
	object.Base
	contents T
}

func (p *plain[T]) String() string { return p.contents.String() }

// kind is the class of the plain values that hold a T.
type kind[T contents] struct{ class *object.Class }

func (k *kind[T]) define(name string, members []object.Member, operators ...vm.Field) {
	k.class = object.Define(object.Class{Name: name, Members: members, Operators: append(operators,
		vm.Func("__eq", func(_ *vm.Thread, args vm.Args) vm.Value {
			a, isFirst := k.from(args.At(0))
			b, isSecond := k.from(args.At(1))
			return vm.Bool(isFirst && isSecond && a == b)
		}),
	)})
}

func (k *kind[T]) in(s *vm.State, of T) vm.Value {
	p := &plain[T]{contents: of}
	return p.Init(s, k.class, p)
}

func (k *kind[T]) value(t *vm.Thread, of T) vm.Value {
	t.Reserve(plainBytes)
	return k.in(t.State(), of)
}

func (k *kind[T]) constant(name string, of T) vm.Field {
	return vm.Field{Name: name, Value: k.in(constants(), of)}
}

func (*kind[T]) from(v vm.Value) (of T, ok bool) {
	if p, ok := v.AsObject().(*plain[T]); ok {
		return p.contents, true
	}
	return of, false
}

func (k *kind[T]) arg(t *vm.Thread, args vm.Args, i int) T {
	of, ok := k.from(args.At(i))
	if !ok {
		panic(t.TypeError(args, i, k.class.Name))
	}
	return of
}

// maker declares a function that returns a new value.
func (k *kind[T]) maker(name string, build func(t *vm.Thread, args vm.Args) T) vm.Field {
	return vm.Func(name, func(t *vm.Thread, args vm.Args) vm.Value { return k.value(t, build(t, args)) })
}

func (*kind[T]) property(name, signature, help string, get func(of T, t *vm.Thread) vm.Value) object.Member {
	return object.Property(name, signature, help, func(p *plain[T], t *vm.Thread) vm.Value { return get(p.contents, t) })
}

func (k *kind[T]) number(name, help string, get func(of T) float32) object.Member {
	return k.property(name, "number", help, func(of T, _ *vm.Thread) vm.Value { return number(get(of)) })
}

func (*kind[T]) method(name, signature, help string, call func(of T, t *vm.Thread, args vm.Args) vm.Value) object.Member {
	return object.Method(name, signature, help, func(p *plain[T], t *vm.Thread, args object.Args) vm.Value {
		return call(p.contents, t, vm.Args(args))
	})
}

// derived declares a method that returns a new value of the same kind.
func (k *kind[T]) derived(name, parameters, help string, call func(of T, t *vm.Thread, args vm.Args) T) object.Member {
	return k.method(name, parameters, help, func(of T, t *vm.Thread, args vm.Args) vm.Value { return k.value(t, call(of, t, args)) })
}

func number(x float32) vm.Value { return vm.Number(float64(x)) }

func numbers(t *vm.Thread, xs ...float32) vm.Value {
	slots, result := t.ReturnSlots(len(xs))
	for i, x := range xs {
		slots[i] = number(x)
	}
	return result
}

func float(t *vm.Thread, args vm.Args, i int) float32 { return float32(t.CheckNumber(args, i)) }

// lenient reads an argument of a constructor, for which anything but a number is 0.
func lenient(args vm.Args, i int) float32 {
	x, _ := args.At(i).ToNumber()
	return float32(x)
}

// times rounds a product, so that no processor fuses it with a sum.
func times(a, b float32) float32 { return float32(a * b) }

func lerp(a, b, alpha float32) float32 { return a + times(b-a, alpha) }

func commas(digits int, xs ...float32) string {
	texts := make([]string, len(xs))
	for i, x := range xs {
		texts[i] = strconv.FormatFloat(float64(x), 'g', digits, 32)
	}
	return strings.Join(texts, ", ")
}

// trig calls the math library, whose results are the same on every processor.
type trig struct{ library *vm.Table }

func (m trig) call(t *vm.Thread, name string, xs ...float32) float32 {
	args := make([]vm.Value, len(xs))
	for i, x := range xs {
		args[i] = number(x)
	}
	result, _ := t.Call(m.library.Get(vm.String(name)), args...).AsNumber()
	return float32(result)
}

func (m trig) sinCos(t *vm.Thread, x float32) (sin, cos float32) {
	return m.call(t, "sin", x), m.call(t, "cos", x)
}

func (m trig) atan2(t *vm.Thread, y, x float32) float32 { return m.call(t, "atan2", y, x) }
