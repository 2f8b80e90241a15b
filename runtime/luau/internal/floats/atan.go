package floats

import (
	"math"
	"sync"
)

const atanSteps = 64

// atanTable holds the arctangent of i/atanSteps, from Euler's series.
var atanTable = sync.OnceValue(func() *[atanSteps + 1]pair {
	table := new([atanSteps + 1]pair)
	for i := range table {
		x := mul(float64(i), 1./atanSteps)
		first := exact(x).over(exact(1 + mul(x, x)))
		ratio := first.times(exact(x))
		table[i] = series(first, func(term pair, n float64) pair {
			return term.times(ratio).times(exact(n + n)).over(exact(n + n + 1))
		})
	}
	return table
})

// angle returns the direction of the point (x, y), for a y that is not negative.
func angle(y, x pair) pair {
	if x.hi < 0 {
		return halfPi.plus(halfPi).minus(angle(y, x.negated()))
	}
	if y.hi > x.hi {
		return halfPi.minus(angle(x, y))
	}
	// atan(slope) = atan(near) + atan(u)
	slope := y.over(x)
	step := nearest(mul(slope.hi, atanSteps))
	near := exact(mul(step, 1./atanSteps))
	u := slope.minus(near).over(one.plus(slope.times(near)))
	u2 := mul(u.hi, u.hi)
	u.lo += mul(mul(u2, u.hi), -1./3+mul(u2, 1./5+mul(u2, -1./7+mul(u2, 1./9))))
	return atanTable()[int(step)].plus(u)
}

// Atan2 returns the direction of the point (x, y).
func Atan2(y, x float64) float64 {
	height, width := math.Abs(y), math.Abs(x)
	if !ordinary(height) || !ordinary(width) {
		return math.Atan2(y, x) // a constant
	}
	if x > 0 && height/width < 0x1p-60 {
		return y / x
	}
	// Keep the parts of each product clear of overflow and underflow.
	if larger := max(height, width); larger < 0x1p-500 {
		height, x = mul(height, 0x1p600), mul(x, 0x1p600)
	} else if larger > 0x1p500 {
		height, x = mul(height, 0x1p-600), mul(x, 0x1p-600)
	}
	return math.Copysign(angle(exact(height), exact(x)).hi, y)
}

// Atan returns the arctangent of x.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg returns √(1 - x²).
func otherLeg(x float64) pair { return sum(1, -x).times(sum(1, x)).sqrt() }

// Asin returns the arcsine of x.
func Asin(x float64) float64 {
	if size := math.Abs(x); size <= 1 {
		return math.Copysign(angle(exact(size), otherLeg(x)).hi, x)
	}
	return math.NaN()
}

// Acos returns the arccosine of x.
func Acos(x float64) float64 {
	if math.Abs(x) <= 1 {
		return angle(otherLeg(x), exact(x)).hi
	}
	return math.NaN()
}
