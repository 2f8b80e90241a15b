package lib

import (
	"math"

	"github.com/sandstore/sandstore/runtime/luau/internal/floats"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

var vectorLibrary = vm.SharedTable(
	vm.Func("abs", eachComponent(math.Abs)),
	vm.Func("angle", vectorAngle),
	vm.Func("ceil", eachComponent(math.Ceil)),
	vm.Func("clamp", vectorClamp),
	vm.Func("create", vectorCreate),
	vm.Func("cross", func(t *vm.Thread, args vm.Args) vm.Value {
		return newVector(t, cross(t.CheckVector(args, 0), t.CheckVector(args, 1)))
	}),
	vm.Func("dot", func(t *vm.Thread, args vm.Args) vm.Value {
		return vm.Number(float64(dot(t.CheckVector(args, 0), t.CheckVector(args, 1))))
	}),
	vm.Func("floor", eachComponent(math.Floor)),
	vm.Func("lerp", vectorLerp),
	vm.Func("magnitude", func(t *vm.Thread, args vm.Args) vm.Value {
		return vm.Number(float64(magnitude(t.CheckVector(args, 0))))
	}),
	vm.Func("max", func(t *vm.Thread, args vm.Args) vm.Value { return vectorExtreme(t, args, 1) }),
	vm.Func("min", func(t *vm.Thread, args vm.Args) vm.Value { return vectorExtreme(t, args, -1) }),
	vm.Func("normalize", vectorNormalize),
	vm.Func("sign", eachComponent(sign)),
	constant("one", vm.Vector{1, 1, 1}.Value()),
	constant("zero", vm.Vector{}.Value()),
)

var vectorMetatable = vm.SharedTable(constant("__index", vm.SharedNative("", vectorIndex).Value()))

func vectorIndex(t *vm.Thread, args vm.Args) vm.Value {
	v, name := t.CheckVector(args, 0), t.CheckString(args, 1)
	if len(name) == 1 {
		if axis := name[0] | 0x20 - 'x'; axis < 3 {
			return vm.Number(float64(v[axis]))
		}
	}
	panic(t.Errorf("attempt to index vector with '%s'", beforeZero(t, name)))
}

func newVector(t *vm.Thread, v vm.Vector) vm.Value {
	return t.State().NewVector(v[0], v[1], v[2])
}

func dot(a, b vm.Vector) float32 { return float32(a[0]*b[0]) + float32(a[1]*b[1]) + float32(a[2]*b[2]) }

func cross(a, b vm.Vector) vm.Vector {
	return vm.Vector{
		float32(a[1]*b[2]) - float32(a[2]*b[1]),
		float32(a[2]*b[0]) - float32(a[0]*b[2]),
		float32(a[0]*b[1]) - float32(a[1]*b[0]),
	}
}

func magnitude(v vm.Vector) float32 { return float32(math.Sqrt(float64(dot(v, v)))) }

func eachComponent(apply func(float64) float64) vm.Native {
	return func(t *vm.Thread, args vm.Args) vm.Value {
		v := t.CheckVector(args, 0)
		for i, component := range v {
			v[i] = float32(apply(float64(component)))
		}
		return newVector(t, v)
	}
}

func vectorCreate(t *vm.Thread, args vm.Args) vm.Value {
	v := vm.Vector{float32(t.CheckNumber(args, 0)), float32(t.CheckNumber(args, 1))}
	if len(args) > 2 {
		v[2] = float32(t.CheckNumber(args, 2))
	}
	return newVector(t, v)
}

func vectorNormalize(t *vm.Thread, args vm.Args) vm.Value {
	v := t.CheckVector(args, 0)
	scale := 1 / magnitude(v)
	return newVector(t, vm.Vector{v[0] * scale, v[1] * scale, v[2] * scale})
}

func vectorAngle(t *vm.Thread, args vm.Args) vm.Value {
	a, b := t.CheckVector(args, 0), t.CheckVector(args, 1)
	normal := cross(a, b)
	angle := floats.Atan2(float64(magnitude(normal)), float64(dot(a, b)))
	if !args.At(2).IsNil() && dot(normal, t.CheckVector(args, 2)) < 0 {
		angle = -angle
	}
	return vm.Number(angle)
}

func vectorClamp(t *vm.Thread, args vm.Args) vm.Value {
	v, low, high := t.CheckVector(args, 0), t.CheckVector(args, 1), t.CheckVector(args, 2)
	for i, axis := range [...]string{"x", "y", "z"} {
		if ordered := low[i] <= high[i]; !ordered {
			panic(t.ArgError(2, "max."+axis+" must be greater than or equal to min."+axis))
		}
		v[i] = clamp(v[i], low[i], high[i])
	}
	return newVector(t, v)
}

func vectorLerp(t *vm.Thread, args vm.Args) vm.Value {
	a, b, alpha := t.CheckVector(args, 0), t.CheckVector(args, 1), float32(t.CheckNumber(args, 2))
	return newVector(t, vm.Vector{lerp(a[0], b[0], alpha), lerp(a[1], b[1], alpha), lerp(a[2], b[2], alpha)})
}

// vectorExtreme takes, on each axis, the component that lies furthest in a direction, 1 or -1.
func vectorExtreme(t *vm.Thread, args vm.Args, direction float32) vm.Value {
	best := t.CheckVector(args, 0)
	for arg := 1; arg < len(args); arg++ {
		for i, component := range t.CheckVector(args, arg) {
			if component*direction > best[i]*direction {
				best[i] = component
			}
		}
	}
	return newVector(t, best)
}
