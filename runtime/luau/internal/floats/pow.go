// Package floats holds floating-point functions that give the same bits on every host.
package floats

import "math"

// Pow returns a ^ b.
func Pow(a, b float64) float64 { return math.Pow(a, b) }
