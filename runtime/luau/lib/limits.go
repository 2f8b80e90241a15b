package lib

import (
	"math"
	"strings"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

const (
	// maxValues bounds a function's arguments and results together.
	maxValues = 8000

	valueBytes = 16
	// objectBytes is what an allocation is charged for beyond its contents.
	objectBytes = 128
	// scanBytesPerFuel is the speed of searching and copying memory.
	scanBytesPerFuel = 8
	// lookupFuel is the price of reading or writing a key outside a table's array.
	lookupFuel = 16
)

// checkSlice refuses a slice of a string that has more bytes than a function may have results.
func checkSlice(t *vm.Thread, args vm.Args, count int) {
	if len(args)+count > maxValues {
		panic(t.Errorf("stack overflow (string slice too long)"))
	}
	t.Spend(count)
}

// scratch is room on the Go stack in which most strings are built, so that only the result is allocated.
type scratch [256]byte

// put appends text to a string that is being built.
func put(t *vm.Thread, out []byte, text string) []byte {
	if len(text) > cap(out)-len(out) {
		out = grow(t, out, len(text))
	}
	return append(out, text...)
}

// grow makes room for extra more bytes, within the limits on strings and memory.
func grow(t *vm.Thread, out []byte, extra int) []byte {
	if extra <= cap(out)-len(out) {
		return out
	}
	if len(out)+extra > vm.MaxStringLen {
		panic(t.Errorf("buffer too large"))
	}
	size := min(max(len(out)+extra, 2*cap(out)), vm.MaxStringLen)
	t.Reserve(size)
	return append(make([]byte, 0, size), out...)
}

// finish returns a copy of out as a string.
func finish(t *vm.Thread, out []byte) vm.Value {
	if len(out) == 1 {
		return byteStrings[out[0]]
	}
	if len(out) > vm.MaxStringLen {
		panic(t.Errorf("buffer too large"))
	}
	t.Reserve(len(out) + objectBytes)
	return vm.String(string(out))
}

// allocate returns size zero bytes, once they are paid for.
func allocate(t *vm.Thread, size int) []byte {
	t.Reserve(size + objectBytes)
	return make([]byte, size)
}

// beforeZero cuts text where C would take it to end, and pays for reading what is left.
func beforeZero(t *vm.Thread, text string) string {
	text, _, _ = strings.Cut(text, "\x00")
	t.Spend(len(text))
	return text
}

// toInt64 drops the fraction of f. What does not fit becomes the lowest integer, as on x86-64.
func toInt64(f float64) int64 {
	if f >= math.MinInt64 && f < 1<<63 {
		return int64(f)
	}
	return math.MinInt64
}

// position turns an index that may count from the end into one that counts from 1, or into 0 if it
// lies before the start.
func position(index, length int) int {
	if index < 0 {
		return max(index+length+1, 0)
	}
	return index
}
