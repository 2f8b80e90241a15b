package floats

import (
	"math"
	"sync"
)

// ln2Head has so few bits that its product with an exponent is exact.
const (
	ln2Head = 0x1.62e42feep-1
	ln2Tail = math.Ln2 - ln2Head
)

// A fraction between √½ and √2 takes the entry for the nearest multiple of 1/logSteps.
const (
	logSteps     = 256
	firstLogStep = 181
	lastLogStep  = 362
)

type logEntry struct {
	inverse float64 // of the multiple, to 21 bits
	log     pair    // of 1/inverse
}

var logTable = sync.OnceValue(func() *[lastLogStep - firstLogStep + 1]logEntry {
	table := new([lastLogStep - firstLogStep + 1]logEntry)
	for i := range table {
		inverse := mul(nearest(0x1p20*logSteps/float64(firstLogStep+i)), 0x1p-20)
		// log(1/c) = 2 atanh((1-c)/(1+c))
		z := exact(1 - inverse).over(exact(1 + inverse))
		square := z.times(z)
		table[i] = logEntry{inverse, series(z.plus(z), func(term pair, n float64) pair {
			return term.times(square).times(exact(n + n - 1)).over(exact(n + n + 1))
		})}
	}
	return table
})

// logPair returns the logarithm of a positive, finite x.
func logPair(x float64) pair {
	const sqrtHalfBits = 0x3FE6A09E667F3BCD
	exponent := 0.0
	if x < 0x1p-1022 {
		x, exponent = mul(x, 0x1p54), -54
	}
	power := int64(math.Float64bits(x)-sqrtHalfBits) >> 52
	fraction := math.Float64frombits(math.Float64bits(x) - uint64(power)<<52)
	exponent += float64(power)
	entry := &logTable()[int(mul(fraction, logSteps)+0.5)-firstLogStep]

	// fraction * inverse = 1 + r, and log(1+r) = r - r²/2 + r³/3 - …
	head := leadingHalf(fraction)
	r := sum(mul(head, entry.inverse)-1, mul(fraction-head, entry.inverse))
	h := r.hi
	square := product(h, h)
	h2 := square.hi
	rest := 1./3 - mul(h, 1./4) + mul(h2, 1./5-mul(h, 1./6)+mul(h2, 1./7-mul(h, 1./8)))

	base := orderedSum(mul(exponent, ln2Head), entry.log.hi)
	linear := sum(base.hi, h)
	total := orderedSum(linear.hi, mul(h2, -0.5))
	small := mul(exponent, ln2Tail) + entry.log.lo + base.lo + r.lo - mul(r.lo, h) - mul(square.lo, 0.5)
	return orderedSum(total.hi, small+linear.lo+total.lo+mul(mul(h2, h), rest))
}

// ordinary reports whether x is positive and finite. Package math is exact for all other logarithms.
func ordinary(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !ordinary(x) {
		return math.Log(x)
	}
	return logPair(x).hi
}

// Log2 returns the binary logarithm of x.
func Log2(x float64) float64 {
	const head = 0x1.71547652b82fep0
	return scaledLog(x, pair{head, math.Log2E - head})
}

// Log10 returns the decimal logarithm of x.
func Log10(x float64) float64 {
	const head = 0x1.bcb7b1526e50ep-2
	return scaledLog(x, pair{head, math.Log10E - head})
}

func scaledLog(x float64, scale pair) float64 {
	if !ordinary(x) {
		return math.Log(x)
	}
	return logPair(x).times(scale).hi
}
