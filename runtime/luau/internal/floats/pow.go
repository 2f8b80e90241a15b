package floats

import "math"

// Pow returns a ^ b.
func Pow(a, b float64) float64 {
	size := math.Abs(a)
	switch {
	case b == 2:
		return a * a
	case !ordinary(size) || !ordinary(math.Abs(b)):
		return math.Pow(a, b) // zeros, infinities and NaNs, which are exact
	case b == 0.5:
		return math.Sqrt(a)
	case a == 2 && b >= -1022 && b <= 1023 && b == float64(int(b)):
		return powerOfTwo(int(b))
	case a > 0:
		return positivePow(a, b)
	case b != math.Floor(b):
		return math.NaN()
	case math.Abs(b) < 1<<53 && int64(b)&1 == 1:
		return -positivePow(size, b)
	}
	return positivePow(size, b)
}

func positivePow(a, b float64) float64 {
	if a < 1<<26 && b >= 1 && b <= 53 && a == float64(int(a)) && b == float64(int(b)) {
		// Whole numbers multiply exactly until they pass 2^53.
		result := 1.0
		for factor, n := a, int(b); n > 0; factor, n = factor*factor, n>>1 {
			if n&1 == 1 {
				result *= factor
			}
		}
		if result < 1<<53 {
			return result
		}
	}
	log := logPair(a)
	power := product(log.hi, b)
	if math.Abs(power.hi) > expLimit {
		return Exp(power.hi)
	}
	power.lo += mul(log.lo, b)
	return scaled(expPair(power))
}
