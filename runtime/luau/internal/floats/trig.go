package floats

import (
	"math"
	"math/bits"
	"sync"
)

// π/2 in three parts. The first two are short enough to multiply exactly by up to 2^20.
const (
	halfPi1 = 0x1.921fb54400000p+0
	halfPi2 = 0x1.0b4611a600000p-34
	halfPi3 = 0x1.3198a2e037073p-69
)

var halfPi = orderedSum(halfPi1, halfPi2).plus(exact(halfPi3))

// twoOverPi holds the bits of 2/π, with the binary point after the first word.
var twoOverPi = [...]uint64{
	0x0000000000000000, 0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041, 0xFE5163ABDEBBC561,
	0xB7246E3A424DD2E0, 0x06492EEA09D1921C, 0xFE1DEB1CB129A73E, 0xE88235F52EBB4484, 0xE99C7026B45F7E41,
	0x3991D639835339F4, 0x9C845F8BBDF9283B, 0x1FF897FFDE05980F, 0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7,
	0x4F463F669E5FEA2D, 0x7527BAC7EBE5F17B, 0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB,
	0xF0CFBC209AF4361D,
}

// reduce splits a finite x, which is not negative, into quarter turns and a remainder within π/4 of zero.
func reduce(x float64) (quarters int, r pair) {
	if x <= math.Pi/4 {
		return 0, exact(x)
	}
	if x > 1<<20 {
		return reduceLarge(x)
	}
	n := nearest(mul(x, 2/math.Pi))
	r = sum(x-mul(n, halfPi1), -mul(n, halfPi2))
	return int(n), orderedSum(r.hi, r.lo-mul(n, halfPi3))
}

// reduceLarge multiplies x by just those bits of 2/π that do not make whole turns (Payne and Hanek).
func reduceLarge(x float64) (quarters int, r pair) {
	mantissa, exponent := decompose(x)
	first := exponent + 62
	digits := func(i int) uint64 {
		at, shift := first/64+i, first%64
		return twoOverPi[at]<<shift | twoOverPi[at+1]>>(64-shift)
	}
	carried, low := bits.Mul64(mantissa, digits(2))
	high, middle := bits.Mul64(mantissa, digits(1))
	middle, carry := bits.Add64(middle, carried, 0)
	high += mantissa*digits(0) + carry

	// The top two bits count quarters. Read as signed, the rest is the distance to the nearest one.
	quarters = int((high + 1<<61) >> 62)
	r = exact(mul(float64(int64(high<<2)>>16), 0x1p-48))
	r = r.plus(exact(mul(float64(high&(1<<14-1)<<32|middle>>32), 0x1p-94)))
	r = r.plus(exact(mul(float64(middle<<32|low>>32), 0x1p-158)))
	return quarters, r.times(halfPi)
}

const (
	sineSteps = 64
	sineCount = 52 // enough steps to pass π/4
)

// sineTable holds the sine and the cosine of i/sineSteps.
var sineTable = sync.OnceValue(func() *[sineCount][2]pair {
	table := new([sineCount][2]pair)
	for i := range table {
		x := mul(float64(i), 1./sineSteps)
		taylor := func(first, degree float64) pair {
			return series(exact(first), func(term pair, n float64) pair {
				power := degree + n + n
				return term.times(exact(mul(-x, x))).over(exact(mul(power, power-1)))
			})
		}
		table[i] = [2]pair{taylor(x, 1), taylor(1, 0)}
	}
	return table
})

// sine returns the sine of that many quarter turns plus r.
func sine(quarters int, r pair) pair {
	if r.hi < 0 {
		quarters, r = 2-quarters, r.negated()
	}
	step := nearest(mul(r.hi, sineSteps))
	entry := &sineTable()[int(step)]
	value, slope := entry[0], entry[1]
	if quarters&1 != 0 {
		value, slope = slope, value.negated()
	}
	// The result is value * cos(h) + slope * sin(h).
	h := r.hi - mul(step, 1./sineSteps)
	h2 := mul(h, h)
	cosRest := mul(h2, -1./2+mul(h2, 1./24-mul(h2, 1./720))) - mul(h, r.lo)
	sinRest := mul(mul(h2, h), -1./6+mul(h2, 1./120-mul(h2, 1./5040))) + r.lo
	linear := product(slope.hi, h)
	total := orderedSum(value.hi, linear.hi)
	small := value.lo + mul(slope.lo, h) + linear.lo + total.lo + mul(slope.hi, sinRest) + mul(value.hi, cosRest)
	if total = orderedSum(total.hi, small); quarters&2 != 0 {
		return total.negated()
	}
	return total
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Sin returns the sine of x.
func Sin(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	return sine(reduce(math.Abs(x))).hi * math.Copysign(1, x)
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	quarters, r := reduce(math.Abs(x))
	return sine(quarters+1, r).hi
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	quarters, r := reduce(math.Abs(x))
	return sine(quarters, r).over(sine(quarters+1, r)).hi * math.Copysign(1, x)
}
