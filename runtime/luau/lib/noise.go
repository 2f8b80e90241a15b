package lib

import (
	"math"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// mathNoise is Ken Perlin's improved noise, in single precision.
func mathNoise(t *vm.Thread, args vm.Args) vm.Value {
	point := [3]float64{t.CheckNumber(args, 0), t.OptNumber(args, 1, 0), t.OptNumber(args, 2, 0)}
	t.Spend(50)
	var cell [3]byte
	var inside, eased vm.Vector
	for axis, coordinate := range point {
		f := float32(coordinate)
		floor := math.Floor(float64(f))
		cell[axis], inside[axis] = byte(toInt64(floor)), f-float32(floor)
		eased[axis] = ease(inside[axis])
	}
	// Bit 0 of a corner's number is its x, bit 1 its y and bit 2 its z.
	var corners [8]float32
	for corner := range corners {
		x, y, z := byte(corner&1), byte(corner>>1&1), byte(corner>>2)
		hash := permutation[permutation[permutation[cell[0]+x]+cell[1]+y]+cell[2]+z]
		offset := vm.Vector{inside[0] - float32(x), inside[1] - float32(y), inside[2] - float32(z)}
		corners[corner] = dot(gradients[hash%16], offset)
	}
	for axis, weight := range eased {
		for i := range 4 >> axis {
			near, far := corners[2*i], corners[2*i+1]
			corners[i] = near + float32(weight*(far-near))
		}
	}
	return vm.Number(float64(corners[0]))
}

// ease returns 6f^5 - 15f^4 + 10f^3.
func ease(f float32) float32 { return f * f * f * (float32(f*(float32(f*6)-15)) + 10) }

// gradients point to the twelve edges of a cube, four of them twice.
var gradients = [16]vm.Vector{
	{1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0},
	{1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1},
	{0, 1, 1}, {0, -1, 1}, {0, 1, -1}, {0, -1, -1},
	{1, 1, 0}, {0, -1, 1}, {-1, 1, 0}, {0, -1, -1},
}

// permutation is the one that Perlin published with the algorithm.
var permutation = [256]byte{
	151, 160, 137, 91, 90, 15, 131, 13, 201, 95, 96, 53, 194, 233, 7, 225,
	140, 36, 103, 30, 69, 142, 8, 99, 37, 240, 21, 10, 23, 190, 6, 148,
	247, 120, 234, 75, 0, 26, 197, 62, 94, 252, 219, 203, 117, 35, 11, 32,
	57, 177, 33, 88, 237, 149, 56, 87, 174, 20, 125, 136, 171, 168, 68, 175,
	74, 165, 71, 134, 139, 48, 27, 166, 77, 146, 158, 231, 83, 111, 229, 122,
	60, 211, 133, 230, 220, 105, 92, 41, 55, 46, 245, 40, 244, 102, 143, 54,
	65, 25, 63, 161, 1, 216, 80, 73, 209, 76, 132, 187, 208, 89, 18, 169,
	200, 196, 135, 130, 116, 188, 159, 86, 164, 100, 109, 198, 173, 186, 3, 64,
	52, 217, 226, 250, 124, 123, 5, 202, 38, 147, 118, 126, 255, 82, 85, 212,
	207, 206, 59, 227, 47, 16, 58, 17, 182, 189, 28, 42, 223, 183, 170, 213,
	119, 248, 152, 2, 44, 154, 163, 70, 221, 153, 101, 155, 167, 43, 172, 9,
	129, 22, 39, 253, 19, 98, 108, 110, 79, 113, 224, 232, 178, 185, 112, 104,
	218, 246, 97, 228, 251, 34, 242, 193, 238, 210, 144, 12, 191, 179, 162, 241,
	81, 51, 145, 235, 249, 14, 239, 107, 49, 192, 214, 31, 181, 199, 106, 157,
	184, 84, 204, 176, 115, 121, 50, 45, 127, 4, 150, 254, 138, 236, 205, 93,
	222, 114, 67, 29, 24, 72, 243, 141, 128, 195, 78, 66, 215, 61, 156, 180,
}
