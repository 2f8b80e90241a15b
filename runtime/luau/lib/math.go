package lib

import (
	"math"

	"github.com/sandstore/sandstore/runtime/luau/internal/floats"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// Throughout, a conversion around a product forbids a fused multiply-add, which only some processors have.

var mathLibrary = vm.SharedTable(
	vm.Func("abs", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(math.Abs(t.CheckNumber(args, 0))) }),
	vm.Func("acos", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(floats.Acos(t.CheckNumber(args, 0))) }),
	vm.Func("asin", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(floats.Asin(t.CheckNumber(args, 0))) }),
	vm.Func("atan", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(floats.Atan(t.CheckNumber(args, 0))) }),
	vm.Func("ceil", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(math.Ceil(t.CheckNumber(args, 0))) }),
	vm.Func("cos", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(floats.Cos(t.CheckNumber(args, 0))) }),
	vm.Func("cosh", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(floats.Cosh(t.CheckNumber(args, 0))) }),
	vm.Func("exp", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(floats.Exp(t.CheckNumber(args, 0))) }),
	vm.Func("floor", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(math.Floor(t.CheckNumber(args, 0))) }),
	vm.Func("log10", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(floats.Log10(t.CheckNumber(args, 0))) }),
	vm.Func("round", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(math.Round(t.CheckNumber(args, 0))) }),
	vm.Func("sign", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(sign(t.CheckNumber(args, 0))) }),
	vm.Func("sin", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(floats.Sin(t.CheckNumber(args, 0))) }),
	vm.Func("sinh", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(floats.Sinh(t.CheckNumber(args, 0))) }),
	vm.Func("sqrt", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(math.Sqrt(t.CheckNumber(args, 0))) }),
	vm.Func("tan", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(floats.Tan(t.CheckNumber(args, 0))) }),
	vm.Func("tanh", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Number(floats.Tanh(t.CheckNumber(args, 0))) }),
	vm.Func("atan2", mathAtan2),
	vm.Func("clamp", mathClamp),
	vm.Func("deg", mathDeg),
	vm.Func("fmod", mathFmod),
	vm.Func("frexp", mathFrexp),
	vm.Func("isfinite", mathIsFinite),
	vm.Func("isinf", mathIsInf),
	vm.Func("isnan", mathIsNaN),
	vm.Func("ldexp", mathLdexp),
	vm.Func("lerp", mathLerp),
	vm.Func("log", mathLog),
	vm.Func("map", mathMap),
	vm.Func("max", mathMax),
	vm.Func("min", mathMin),
	vm.Func("modf", mathModf),
	vm.Func("noise", mathNoise),
	vm.Func("pow", mathPow),
	vm.Func("rad", mathRad),
	vm.Func("random", mathRandom),
	vm.Func("randomseed", mathRandomSeed),
	constant("e", vm.Number(math.E)),
	constant("huge", vm.Number(math.Inf(1))),
	constant("nan", vm.Number(math.NaN())),
	constant("phi", vm.Number(math.Phi)),
	constant("pi", vm.Number(math.Pi)),
	constant("sqrt2", vm.Number(math.Sqrt2)),
	constant("tau", vm.Number(2*math.Pi)),
)

const radiansPerDegree = math.Pi / 180

func sign(f float64) float64 {
	switch {
	case f > 0:
		return 1
	case f < 0:
		return -1
	}
	return 0
}

// clamp, unlike min and max, lets a NaN through and does not tell the zeros apart.
func clamp[Float float32 | float64](f, low, high Float) Float {
	if f < low {
		return low
	}
	if f > high {
		return high
	}
	return f
}

func lerp[Float float32 | float64](a, b, alpha Float) Float {
	if alpha == 1 {
		return b
	}
	return a + Float((b-a)*alpha) //nolint:unconvert // the conversion forbids fusing
}

func mathAtan2(t *vm.Thread, args vm.Args) vm.Value {
	x := t.CheckNumber(args, 1)
	return vm.Number(floats.Atan2(t.CheckNumber(args, 0), x))
}

func mathClamp(t *vm.Thread, args vm.Args) vm.Value {
	f, low, high := t.CheckNumber(args, 0), t.CheckNumber(args, 1), t.CheckNumber(args, 2)
	if low <= high {
		return vm.Number(clamp(f, low, high))
	}
	panic(t.ArgError(2, "max must be greater than or equal to min"))
}

func mathDeg(t *vm.Thread, args vm.Args) vm.Value {
	return vm.Number(t.CheckNumber(args, 0) / radiansPerDegree)
}

func mathRad(t *vm.Thread, args vm.Args) vm.Value {
	return vm.Number(t.CheckNumber(args, 0) * radiansPerDegree)
}

func mathFmod(t *vm.Thread, args vm.Args) vm.Value {
	divisor := t.CheckNumber(args, 1)
	return vm.Number(floats.Mod(t.CheckNumber(args, 0), divisor))
}

func mathFrexp(t *vm.Thread, args vm.Args) vm.Value {
	fraction, exponent := math.Frexp(t.CheckNumber(args, 0))
	return t.Return(vm.Number(fraction), vm.Int(exponent))
}

func mathIsFinite(t *vm.Thread, args vm.Args) vm.Value {
	return vm.Bool(math.Abs(t.CheckNumber(args, 0)) <= math.MaxFloat64)
}

func mathIsInf(t *vm.Thread, args vm.Args) vm.Value {
	return vm.Bool(math.IsInf(t.CheckNumber(args, 0), 0))
}

func mathIsNaN(t *vm.Thread, args vm.Args) vm.Value {
	return vm.Bool(math.IsNaN(t.CheckNumber(args, 0)))
}

func mathLdexp(t *vm.Thread, args vm.Args) vm.Value {
	exponent := t.CheckInt(args, 1)
	return vm.Number(math.Ldexp(t.CheckNumber(args, 0), exponent))
}

func mathLerp(t *vm.Thread, args vm.Args) vm.Value {
	return vm.Number(lerp(t.CheckNumber(args, 0), t.CheckNumber(args, 1), t.CheckNumber(args, 2)))
}

func mathLog(t *vm.Thread, args vm.Args) vm.Value {
	f := t.CheckNumber(args, 0)
	if args.At(1).IsNil() {
		return vm.Number(floats.Log(f))
	}
	switch base := t.CheckNumber(args, 1); base {
	case 2:
		return vm.Number(floats.Log2(f))
	case 10:
		return vm.Number(floats.Log10(f))
	default:
		return vm.Number(floats.Log(f) / floats.Log(base))
	}
}

func mathMap(t *vm.Thread, args vm.Args) vm.Value {
	f, inLow, inHigh := t.CheckNumber(args, 0), t.CheckNumber(args, 1), t.CheckNumber(args, 2)
	outLow, outHigh := t.CheckNumber(args, 3), t.CheckNumber(args, 4)
	return vm.Number(outLow + (f-inLow)*(outHigh-outLow)/(inHigh-inLow))
}

func mathMax(t *vm.Thread, args vm.Args) vm.Value {
	best := t.CheckNumber(args, 0)
	for i := 1; i < len(args); i++ {
		if f := t.CheckNumber(args, i); f > best {
			best = f
		}
	}
	return vm.Number(best)
}

func mathMin(t *vm.Thread, args vm.Args) vm.Value {
	best := t.CheckNumber(args, 0)
	for i := 1; i < len(args); i++ {
		if f := t.CheckNumber(args, i); f < best {
			best = f
		}
	}
	return vm.Number(best)
}

func mathModf(t *vm.Thread, args vm.Args) vm.Value {
	f := t.CheckNumber(args, 0)
	whole, fraction := math.Modf(f)
	if math.IsInf(f, 0) {
		fraction = math.Copysign(0, f)
	}
	return t.Return(vm.Number(whole), vm.Number(fraction))
}

func mathPow(t *vm.Thread, args vm.Args) vm.Value {
	exponent := t.CheckNumber(args, 1)
	return vm.Number(floats.Pow(t.CheckNumber(args, 0), exponent))
}
