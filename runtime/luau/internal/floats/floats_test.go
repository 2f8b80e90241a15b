package floats_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/sandstore/sandstore/runtime/luau/internal/floats"
)

type binary = func(a, b float64) float64

func unary(f func(float64) float64) binary { return func(a, _ float64) float64 { return f(a) } }

var functions = []struct {
	name         string
	ours, theirs binary
}{
	{"Acos", unary(floats.Acos), unary(math.Acos)},
	{"Asin", unary(floats.Asin), unary(math.Asin)},
	{"Atan", unary(floats.Atan), unary(math.Atan)},
	{"Atan2", floats.Atan2, math.Atan2},
	{"Cos", unary(floats.Cos), unary(math.Cos)},
	{"Cosh", unary(floats.Cosh), unary(math.Cosh)},
	{"Exp", unary(floats.Exp), unary(math.Exp)},
	{"Log", unary(floats.Log), unary(math.Log)},
	{"Log2", unary(floats.Log2), unary(math.Log2)},
	{"Log10", unary(floats.Log10), unary(math.Log10)},
	{"Mod", floats.Mod, math.Mod},
	{"Pow", floats.Pow, math.Pow},
	{"Sin", unary(floats.Sin), unary(math.Sin)},
	{"Sinh", unary(floats.Sinh), unary(math.Sinh)},
	{"Tan", unary(floats.Tan), unary(math.Tan)},
	{"Tanh", unary(floats.Tanh), unary(math.Tanh)},
}

// inputs returns pairs of special, everyday and extreme numbers.
func inputs() (pairs [][2]float64) {
	special := []float64{0, 0.5, 1, 2, 3, 1e-200, 1e200, math.MaxFloat64, math.Inf(1), math.NaN()}
	for _, a := range special {
		for _, b := range special {
			pairs = append(pairs, [2]float64{a, b}, [2]float64{-a, b}, [2]float64{a, -b}, [2]float64{-a, -b})
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(spread int) float64 {
		return math.Ldexp(float64(random.Int64()>>10-1<<52), random.IntN(2*spread)-spread-52)
	}
	for range 5000 {
		pairs = append(pairs, [2]float64{draw(6), draw(6)}, [2]float64{draw(400), draw(400)})
	}
	return pairs
}

func TestResultsAreCloseToPackageMath(t *testing.T) {
	for _, f := range functions {
		for _, in := range inputs() {
			got, want := f.ours(in[0], in[1]), f.theirs(in[0], in[1])
			// Package math takes the wrong side of the axis when y/x underflows.
			if f.name == "Atan2" {
				want = math.Copysign(want, in[0])
			}
			near := math.Abs(got-want) <= 1e-11*math.Abs(want) && math.Signbit(got) == math.Signbit(want)
			if !near && fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("%s%v = %v, want about %v", f.name, in, got, want)
				break
			}
		}
	}
}

// The digest must be the same under every GOARCH.
func TestResultsAreTheSameOnEveryHost(t *testing.T) {
	var digest uint64
	for _, f := range functions {
		for _, in := range inputs() {
			if result := f.ours(in[0], in[1]); !math.IsNaN(result) {
				digest = digest*1099511628211 + math.Float64bits(result)
			}
		}
	}
	if want := uint64(0xb5e2c86458024ed6); digest != want {
		t.Errorf("digest = %#x, want %#x", digest, want)
	}
}

func TestFamiliarValuesAreExact(t *testing.T) {
	pi := math.Pi // a variable, so that it is rounded before it is divided
	for i, c := range [][2]float64{
		{floats.Exp(1), math.E},
		{floats.Log(math.E), 1},
		{floats.Log(2), math.Ln2},
		{floats.Pow(2, 0.5), math.Sqrt2},
		{floats.Pow(-3, 5), -243},
		{floats.Pow(2, -1074), math.SmallestNonzeroFloat64},
		{floats.Sin(math.Pi), 1.2246467991473532e-16},
		{floats.Sin(pi / 6), 0.49999999999999994},
		{floats.Sin(1e22), -0.8522008497671888},
		{floats.Cos(pi / 3), 0.5000000000000001},
		{floats.Tan(math.Pi / 4), 0.9999999999999999},
		{floats.Atan(1), math.Pi / 4},
		{floats.Acos(-1), math.Pi},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d: got %v, want %v", i, c[0], c[1])
		}
	}
	for n := -307; n <= 308; n++ {
		power, _ := strconv.ParseFloat("1e"+strconv.Itoa(n), 64)
		if f := float64(n); floats.Pow(10, f) != power || floats.Log10(power) != f || floats.Log2(math.Ldexp(1, n)) != f {
			t.Errorf("a power or a logarithm is off for the exponent %d", n)
		}
	}
}

func TestGrowthCurvesAreCorrectlyRounded(t *testing.T) {
	for _, base := range []float64{0.9, 1.01, 1.07, 1.1, 1.15, 2.2} {
		exact := big.NewFloat(1).SetPrec(400)
		for level := range 300 {
			if want, _ := exact.Float64(); floats.Pow(base, float64(level)) != want {
				t.Errorf("%v^%d = %v, want %v", base, level, floats.Pow(base, float64(level)), want)
			}
			exact.Mul(exact, big.NewFloat(base))
		}
	}
}
