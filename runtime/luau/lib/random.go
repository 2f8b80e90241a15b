package lib

import (
	"math"
	"math/bits"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// PCG32 is the generator behind math.random: PCG-XSH-RR, on the stream that Luau uses. A copy goes on
// with the same sequence.
type PCG32 struct{ state uint64 }

const (
	pcgMultiplier = 6364136223846793005
	pcgIncrement  = 105
)

// Seed restarts the sequence. math.randomseed(n) is Seed(uint64(int64(n))).
func (g *PCG32) Seed(seed uint64) { g.state = (seed+pcgIncrement)*pcgMultiplier + pcgIncrement }

// Uint32 returns the next 32 bits.
func (g *PCG32) Uint32() uint32 {
	s := g.state
	g.state = s*pcgMultiplier + pcgIncrement
	return bits.RotateLeft32(uint32((s^s>>18)>>27), -int(s>>59))
}

// Uint64 returns the next 64 bits, drawing the low half first.
func (g *PCG32) Uint64() uint64 { return uint64(g.Uint32()) | uint64(g.Uint32())<<32 }

// Float64 returns a number between 0 and 1, as math.random() does.
func (g *PCG32) Float64() float64 { return float64(float64(g.Uint64()) * 0x1p-64) }

// Below returns a number from 0 to count-1, as math.random(0, count-1) does.
func (g *PCG32) Below(count uint32) uint32 { return uint32(uint64(count) * uint64(g.Uint32()) >> 32) }

func mathRandom(t *vm.Thread, args vm.Args) vm.Value {
	generator, low := &localOf(t).random, 1
	switch len(args) {
	case 0:
		return vm.Number(generator.Float64())
	case 1:
	case 2:
		low = t.CheckInt(args, 0)
	default:
		panic(t.Errorf("wrong number of arguments"))
	}
	last := len(args) - 1
	count := t.CheckInt(args, last) - low + 1
	if count < 1 {
		panic(t.ArgError(last, "interval is empty"))
	}
	if count > math.MaxUint32 {
		panic(t.ArgError(last, "interval is too large"))
	}
	return vm.Int(low + int(generator.Below(uint32(count))))
}

func mathRandomSeed(t *vm.Thread, args vm.Args) vm.Value {
	localOf(t).random.Seed(uint64(t.CheckInt(args, 0)))
	return vm.None
}
