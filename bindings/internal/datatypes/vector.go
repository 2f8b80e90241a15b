package datatypes

import (
	"math"
	"strings"

	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// vec is a Vector3 or, with a Z of 0, a Vector2.
type vec [3]float32

func (a vec) with(b vec, combine func(x, y float32) float32) vec {
	return vec{combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2])}
}

func plus(x, y float32) float32  { return x + y }
func minus(x, y float32) float32 { return x - y }

func (a vec) add(b vec) vec        { return a.with(b, plus) }
func (a vec) sub(b vec) vec        { return a.with(b, minus) }
func (a vec) scale(by float32) vec { return a.with(vec{by, by, by}, times) }
func (a vec) length() float32      { return sqrt(a.dot(a)) }
func (a vec) value() vm.Value      { return vm.Vector(a).Value() }
func (a vec) dot(b vec) float32    { return times(a[0], b[0]) + times(a[1], b[1]) + times(a[2], b[2]) }

func (a vec) unit() vec {
	length := a.length()
	return vec{a[0] / length, a[1] / length, a[2] / length}
}

func (a vec) cross(b vec) vec {
	return vec{times(a[1], b[2]) - times(a[2], b[1]), times(a[2], b[0]) - times(a[0], b[2]), times(a[0], b[1]) - times(a[1], b[0])}
}

func (a vec) lerp(b vec, alpha float32) vec {
	return a.with(b, func(x, y float32) float32 { return lerp(x, y, alpha) })
}

func (a vec) near(b vec, epsilon float32) bool {
	for i := range a {
		if within := a[i] == b[i] || abs(a[i]-b[i]) <= (abs(a[i])+1)*epsilon; !within {
			return false
		}
	}
	return true
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func abs(x float32) float32  { return max(x, -x) }

func sign(x float64) float64 {
	if x > 0 || x < 0 {
		return math.Copysign(1, x)
	}
	return 0
}

func epsilonArg(t *vm.Thread, args vm.Args, i int) float32 {
	return float32(t.OptNumber(args, i, 1e-5))
}

func vecArg(t *vm.Thread, args vm.Args, i int) vec {
	v, ok := args.At(i).AsVector()
	if !ok {
		panic(t.TypeError(args, i, "Vector3"))
	}
	return vec(v)
}

// vectorMethod is a method of both kinds of vector. args does not include the vector itself.
type vectorMethod struct {
	name, signature, help string
	call                  func(v vec, t *vm.Thread, args vm.Args) vm.Value
}

func vectorMethods(arg func(*vm.Thread, vm.Args, int) vec, value func(*vm.Thread, vec) vm.Value) []vectorMethod {
	each := func(name, help string, apply func(float64) float64) vectorMethod {
		return vectorMethod{name, "(): self", help, func(v vec, t *vm.Thread, _ vm.Args) vm.Value {
			return value(t, v.with(v, func(x, _ float32) float32 { return float32(apply(float64(x))) }))
		}}
	}
	extreme := func(name, help string, pick func(x, y float32) float32) vectorMethod {
		return vectorMethod{name, "(...self): self", help, func(v vec, t *vm.Thread, args vm.Args) vm.Value {
			for i := range args {
				v = v.with(arg(t, args, i), pick)
			}
			return value(t, v)
		}}
	}
	return []vectorMethod{
		each("Abs", "Each component without its sign.", math.Abs),
		each("Ceil", "Each component rounded up.", math.Ceil),
		each("Floor", "Each component rounded down.", math.Floor),
		each("Sign", "The sign of each component.", sign),
		extreme("Max", "The highest of each component.", func(x, y float32) float32 { return max(x, y) }),
		extreme("Min", "The lowest of each component.", func(x, y float32) float32 { return min(x, y) }),
		{"Dot", "(other: self): number", "The dot product.",
			func(v vec, t *vm.Thread, args vm.Args) vm.Value { return number(v.dot(arg(t, args, 0))) }},
		{"Lerp", "(goal: self, alpha: number): self", "The point that fraction of the way to the goal.",
			func(v vec, t *vm.Thread, args vm.Args) vm.Value {
				return value(t, v.lerp(arg(t, args, 0), float(t, args, 1)))
			}},
		{"FuzzyEq", "(other: self, epsilon: number?): boolean", "Whether the two are nearly equal.",
			func(v vec, t *vm.Thread, args vm.Args) vm.Value {
				return vm.Bool(v.near(arg(t, args, 0), epsilonArg(t, args, 1)))
			}},
	}
}

func newVector3(t *vm.Thread, v vec) vm.Value {
	t.Reserve(plainBytes / 8)
	return v.value()
}

var vector3Metatable *vm.Table

func vector3Library(mathLibrary *vm.Table) []vm.Field {
	var fields []vm.Field
	for _, m := range append(vectorMethods(vecArg, newVector3),
		vectorMethod{name: "Cross", call: func(v vec, t *vm.Thread, args vm.Args) vm.Value { return newVector3(t, v.cross(vecArg(t, args, 0))) }},
		vectorMethod{name: "Angle", call: func(v vec, t *vm.Thread, args vm.Args) vm.Value {
			other := vecArg(t, args, 0)
			backwards := !args.At(1).IsNil() && v.cross(other).dot(vecArg(t, args, 1)) < 0
			angle := trig{mathLibrary}.atan2(t, v.cross(other).length(), v.dot(other))
			if backwards {
				angle = -angle
			}
			return number(angle)
		}},
	) {
		method := vm.Func(m.name, func(t *vm.Thread, args vm.Args) vm.Value { return m.call(vecArg(t, args, 0), t, args[1:]) })
		if fields = append(fields, method); m.name == "Lerp" {
			fields = append(fields, vm.Field{Name: "lerp", Value: method.Value})
		}
	}
	methods := vm.SharedTable(fields...)
	vector3Metatable = vm.SharedTable(vm.Field{Name: "__type", Value: vm.String("Vector3")}, vm.Func("__index", func(t *vm.Thread, args vm.Args) vm.Value {
		v := vecArg(t, args, 0)
		switch name := t.CheckString(args, 1); name {
		case "X", "Y", "Z", "x", "y", "z":
			return number(v[strings.ToLower(name)[0]-'x'])
		case "Magnitude", "magnitude":
			return number(v.length())
		case "Unit", "unit":
			return newVector3(t, v.unit())
		}
		if method := methods.Get(args[1]); !method.IsNil() {
			return method
		}
		panic(object.Errorf("%s is not a valid member of Vector3", args[1]))
	}))
	fromEnum := func(name, enum string, directions map[string]vec) vm.Field {
		return vm.Func(name, func(t *vm.Thread, args vm.Args) vm.Value {
			return newVector3(t, directions[EnumNamed(enum).Arg(object.Args(args), 0)])
		})
	}
	return []vm.Field{
		vm.Func("new", func(t *vm.Thread, args vm.Args) vm.Value {
			return newVector3(t, vec{lenient(args, 0), lenient(args, 1), lenient(args, 2)})
		}),
		fromEnum("FromAxis", "Axis", map[string]vec{"X": xAxis, "Y": yAxis, "Z": zAxis}),
		fromEnum("FromNormalId", "NormalId", map[string]vec{
			"Right": xAxis, "Top": yAxis, "Back": zAxis, "Left": {-1, 0, 0}, "Bottom": {0, -1, 0}, "Front": {0, 0, -1},
		}),
		{Name: "zero", Value: vec{}.value()}, {Name: "one", Value: vec{1, 1, 1}.value()},
		{Name: "xAxis", Value: xAxis.value()}, {Name: "yAxis", Value: yAxis.value()}, {Name: "zAxis", Value: zAxis.value()},
	}
}

var xAxis, yAxis, zAxis = vec{1, 0, 0}, vec{0, 1, 0}, vec{0, 0, 1}

type vector2 [2]float32

func (v vector2) String() string { return commas(9, v[:]...) }
func (v vector2) vec() vec       { return vec{v[0], v[1]} }

var vector2s kind[vector2]

func vector2Library(mathLibrary *vm.Table) []vm.Field {
	k := &vector2s
	arg := func(t *vm.Thread, args vm.Args, i int) vec { return k.arg(t, args, i).vec() }
	value := func(t *vm.Thread, v vec) vm.Value { return k.value(t, vector2{v[0], v[1]}) }
	scalarOrArg := func(t *vm.Thread, args vm.Args, i int) vec {
		if x, ok := args.At(i).ToNumber(); ok {
			return vec{float32(x), float32(x)}
		}
		return arg(t, args, i)
	}
	operator := func(name string, operand func(*vm.Thread, vm.Args, int) vec, combine func(x, y float32) float32) vm.Field {
		return vm.Func(name, func(t *vm.Thread, args vm.Args) vm.Value {
			return value(t, operand(t, args, 0).with(operand(t, args, 1), combine))
		})
	}
	members := []object.Member{
		k.number("X", "The first component.", func(v vector2) float32 { return v[0] }),
		k.number("Y", "The second component.", func(v vector2) float32 { return v[1] }),
		k.number("Magnitude", "The length.", func(v vector2) float32 { return v.vec().length() }),
		k.property("Unit", "Vector2", "The same direction, with a length of 1.", func(v vector2, t *vm.Thread) vm.Value { return value(t, v.vec().unit()) }),
		k.method("Cross", "(other: Vector2): number", "The cross product.",
			func(v vector2, t *vm.Thread, args vm.Args) vm.Value { return number(v.vec().cross(arg(t, args, 0))[2]) }),
		k.method("Angle", "(other: Vector2, isSigned: boolean?): number", "The angle between the two, in radians.",
			func(v vector2, t *vm.Thread, args vm.Args) vm.Value {
				other := arg(t, args, 0)
				sine := v.vec().cross(other)[2]
				if !args.At(1).Truthy() {
					sine = abs(sine)
				}
				return number(trig{mathLibrary}.atan2(t, sine, v.vec().dot(other)))
			}),
	}
	for _, m := range vectorMethods(arg, value) {
		members = append(members, k.method(m.name, strings.ReplaceAll(m.signature, "self", "Vector2"), m.help,
			func(v vector2, t *vm.Thread, args vm.Args) vm.Value { return m.call(v.vec(), t, args) }))
	}
	k.define("Vector2", object.WithOldSpellings(members, "X", "Y", "Magnitude", "Unit", "Lerp"),
		operator("__add", arg, plus), operator("__sub", arg, minus), operator("__mul", scalarOrArg, times),
		operator("__div", scalarOrArg, func(x, y float32) float32 { return x / y }),
		operator("__idiv", scalarOrArg, func(x, y float32) float32 { return float32(math.Floor(float64(x / y))) }),
		vm.Func("__unm", func(t *vm.Thread, args vm.Args) vm.Value { return value(t, arg(t, args, 0).scale(-1)) }),
	)
	return []vm.Field{
		k.maker("new", func(_ *vm.Thread, args vm.Args) vector2 { return vector2{lenient(args, 0), lenient(args, 1)} }),
		k.constant("zero", vector2{}), k.constant("one", vector2{1, 1}), k.constant("xAxis", vector2{1, 0}), k.constant("yAxis", vector2{0, 1}),
	}
}
