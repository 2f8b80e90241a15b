package floats

import (
	"math"
	"math/bits"
)

// Mod returns the remainder of a / b with the sign of a, as [math.Mod] does, in far fewer steps.
func Mod(a, b float64) float64 {
	x, y := math.Abs(a), math.Abs(b)
	switch {
	case x < y:
		return a
	case !ordinary(x) || !ordinary(y):
		return math.NaN()
	case x < 1<<53 && x == float64(int64(x)) && y == float64(int64(y)):
		return math.Copysign(float64(int64(x)%int64(y)), a)
	}
	remainder, exponent := decompose(x)
	divisor, target := decompose(y)
	remainder %= divisor
	for exponent > target {
		shift := min(exponent-target, 63)
		_, remainder = bits.Div64(remainder>>(64-shift), remainder<<shift, divisor)
		exponent -= shift
	}
	return math.Copysign(math.Ldexp(float64(remainder), target), a)
}

// decompose returns a positive, finite x as mantissa * 2^exponent, with a mantissa of 53 bits.
func decompose(x float64) (mantissa uint64, exponent int) {
	fraction, exponent := math.Frexp(x)
	return uint64(int64(fraction * (1 << 53))), exponent - 53
}
