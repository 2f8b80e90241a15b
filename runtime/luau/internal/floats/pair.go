// Package floats holds floating-point functions that give the same bits on every host.
//
// Package math does not: it has assembly for some functions on some processors, and elsewhere the
// compiler may fuse a multiplication with an addition. It is also often an ulp or more off, so that
// 10^-5 would not equal 1e-5.
//
// These functions use only the operations that IEEE 754 defines exactly. Each reduces its argument
// with a small table, works to about 68 bits in pairs of floats, and rounds once. The result is the
// correctly rounded one in all but rare cases, and so nearly always that of a good C library. The
// tables are computed on first use.
//
// Every product that feeds a sum goes through mul, which forbids fusing.
package floats

import "math"

func mul(a, b float64) float64 { return float64(a * b) }

// pair is the number hi + lo, where lo is far smaller than hi.
type pair struct{ hi, lo float64 }

func exact(f float64) pair { return pair{f, 0} }

var one = exact(1)

// sum returns a + b exactly.
func sum(a, b float64) pair {
	s := a + b
	fromB := s - a
	return pair{s, (a - (s - fromB)) + (b - fromB)}
}

// orderedSum is sum for an a that is zero or no smaller than b.
func orderedSum(a, b float64) pair {
	s := a + b
	return pair{s, b - (s - a)}
}

// leadingHalf returns the first 26 bits of f.
func leadingHalf(f float64) float64 { return math.Float64frombits(math.Float64bits(f) &^ (1<<27 - 1)) }

// product returns a * b to about 104 bits.
func product(a, b float64) pair {
	a1, b1, p := leadingHalf(a), leadingHalf(b), mul(a, b)
	a2, b2 := a-a1, b-b1
	return pair{p, mul(a1, b1) - p + mul(a1, b2) + mul(a2, b1) + mul(a2, b2)}
}

func (a pair) negated() pair { return pair{-a.hi, -a.lo} }

func (a pair) plus(b pair) pair {
	s := sum(a.hi, b.hi)
	return orderedSum(s.hi, s.lo+a.lo+b.lo)
}

func (a pair) minus(b pair) pair { return a.plus(b.negated()) }

func (a pair) times(b pair) pair {
	p := product(a.hi, b.hi)
	return orderedSum(p.hi, p.lo+mul(a.hi, b.lo)+mul(a.lo, b.hi))
}

func (a pair) over(b pair) pair {
	q := a.hi / b.hi
	p := product(q, b.hi)
	return orderedSum(q, (a.hi-p.hi-p.lo+a.lo-mul(q, b.lo))/b.hi)
}

func (a pair) sqrt() pair {
	root := math.Sqrt(a.hi)
	if root == 0 {
		return pair{}
	}
	p := product(root, root)
	return orderedSum(root, (a.hi-p.hi-p.lo+a.lo)/(root+root))
}

// nearest returns the whole number nearest to f, which is below 2^51.
func nearest(f float64) float64 {
	const shift = 3 << 51
	return f + shift - shift
}

// series sums a series for a table. next gives term n from the one before it, which for n = 1 is first.
func series(first pair, next func(term pair, n float64) pair) pair {
	total := first
	for term, n := first, 1.0; math.Abs(term.hi) > 0x1p-90; n++ {
		term = next(term, n)
		total = total.plus(term)
	}
	return total
}
