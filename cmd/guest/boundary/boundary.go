//go:build wasip1

// Package boundary is the guest's side of the calls that package sandbox makes.
package boundary

import (
	"runtime/debug"
	"unsafe"
)

var (
	handler func(input []byte) []byte
	input   []byte
	answer  []byte // kept alive while the host reads it
)

// Handle sets the function that answers the host's calls. Its input is valid
// until it returns, and its answer must stay unchanged until the next call.
func Handle(f func(input []byte) []byte) { handler = f }

// Emit hands part of an answer to the host before the call returns.
func Emit(part []byte) { emit(address(part), uint32(len(part))) }

//go:wasmimport sandbox emit
func emit(address, size uint32)

// configure tunes the collector, which is several times dearer here than in
// native code. The soft limit leaves room for fragmentation, since linear memory
// cannot be remapped.
//
//go:wasmexport configure
func configure(memoryLimit uint64) {
	debug.SetMemoryLimit(int64(memoryLimit / 4 * 3))
	debug.SetGCPercent(300)
}

//go:wasmexport reserve
func reserve(size uint32) uint32 {
	input = make([]byte, size)
	return address(input)
}

//go:wasmexport call
func call(size uint32) uint64 {
	answer = handler(input[:size])
	return uint64(address(answer))<<32 | uint64(len(answer))
}

func address(b []byte) uint32 { return uint32(uintptr(unsafe.Pointer(unsafe.SliceData(b)))) }
