package floats

import (
	"math"
	"sync"
)

const expSteps = 128

// expTable holds 2^(i/expSteps).
var expTable = sync.OnceValue(func() *[expSteps]pair {
	table, ln2 := new([expSteps]pair), orderedSum(ln2Head, ln2Tail)
	for i := range table {
		x := ln2.times(exact(mul(float64(i), 1./expSteps)))
		table[i] = series(one, func(term pair, n float64) pair { return term.times(x).over(exact(n)) })
	}
	return table
})

// expLimit is past both overflow and underflow.
const expLimit = 750

// expPair returns e^x as fraction * 2^exponent, for an x within expLimit of zero.
func expPair(x pair) (fraction pair, exponent int) {
	steps := nearest(mul(x.hi, expSteps/math.Ln2))
	r := sum(x.hi-mul(steps, ln2Head/expSteps), x.lo-mul(steps, ln2Tail/expSteps))
	h := r.hi
	h2 := mul(h, h)
	rest := r.lo + mul(h2, 1./2+mul(h, 1./6)+mul(h2, 1./24+mul(h, 1./120)+mul(h2, 1./720)))

	entry := expTable()[int(steps)&(expSteps-1)]
	linear := product(entry.hi, h)
	total := orderedSum(entry.hi, linear.hi)
	small := entry.lo + mul(entry.lo, h) + linear.lo + total.lo + mul(entry.hi, rest)
	return orderedSum(total.hi, small), int(steps) >> 7
}

// powerOfTwo needs an exponent from -1022 to 1023.
func powerOfTwo(exponent int) float64 { return math.Float64frombits(uint64(exponent+1023) << 52) }

// scaled rounds fraction * 2^exponent, for a fraction near 1.
func scaled(fraction pair, exponent int) float64 {
	switch {
	case exponent > 1023:
		return fraction.hi * powerOfTwo(exponent-1023) * 0x1p1023
	case exponent > -1022 || exponent == -1022 && fraction.hi >= 1:
		return fraction.hi * powerOfTwo(exponent)
	}
	// A subnormal result has fewer bits. Adding 1 rounds to just those, and only once.
	scale := powerOfTwo(exponent + 1022)
	return (one.plus(pair{mul(fraction.hi, scale), mul(fraction.lo, scale)}).hi - 1) * 0x1p-1022
}

// Exp returns e^x.
func Exp(x float64) float64 {
	if x != x {
		return x
	}
	return scaled(expPair(exact(min(max(x, -expLimit), expLimit))))
}

// Below tiny, x is its own sine, tangent and their relatives.
const tiny = 0x1p-27

// Above lopsided, e^-x is lost beside e^x.
const lopsided = 40

// hyperbolic returns twice the sinh and the cosh of an x from 0 to lopsided.
func hyperbolic(x float64) (sinh, cosh pair) {
	fraction, exponent := expPair(exact(x))
	rising := fraction.times(exact(powerOfTwo(exponent)))
	falling := one.over(rising)
	return rising.minus(falling), rising.plus(falling)
}

func halfExp(x float64) float64 {
	fraction, exponent := expPair(exact(min(x, expLimit)))
	return scaled(fraction, exponent-1)
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	switch size := math.Abs(x); {
	case size > lopsided:
		return math.Copysign(halfExp(size), x)
	case size > tiny:
		sinh, _ := hyperbolic(size)
		return math.Copysign(sinh.hi/2, x)
	}
	return x
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	switch size := math.Abs(x); {
	case size > lopsided:
		return halfExp(size)
	case size >= 0:
		_, cosh := hyperbolic(size)
		return cosh.hi / 2
	}
	return x
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	if size := math.Abs(x); size > tiny {
		sinh, cosh := hyperbolic(min(size, lopsided))
		return math.Copysign(sinh.over(cosh).hi, x)
	}
	return x
}
