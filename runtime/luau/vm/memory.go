package vm

import (
	"fmt"
	"runtime"
	"runtime/metrics"
	"sync/atomic"
)

// Memory limits what some states, which one goroutine runs, may keep alive together.
//
// Go cannot say who owns an object, so their share is the live heap, less what the heap held
// before them, less what the embedder says it has added since.
type Memory struct {
	// Limit is in bytes. Zero is no limit.
	Limit int64
	// Others, if set, returns at least the bytes that the embedder has added to the heap.
	Others func() int64

	before int64
}

// hoardLeft says that the heap may still hold what a script was stopped for.
var hoardLeft atomic.Bool

// NewMemory returns a Memory that leaves out all that the heap holds now.
func NewMemory() *Memory {
	if hoardLeft.Swap(false) {
		runtime.GC()
	}
	return &Memory{before: heapBytes()}
}

// used includes garbage.
func (m *Memory) used() int64 {
	heap := heapBytes()
	m.before = min(m.before, heap)
	if m.Others != nil {
		heap -= m.Others()
	}
	return heap - m.before
}

func (t *Thread) checkMemory(wanted int64) {
	m := t.state.Memory
	// The margin keeps a script just under the limit from collecting all the time.
	if m == nil || m.Limit == 0 || m.used()+wanted <= m.Limit+m.Limit/4 {
		return
	}
	runtime.GC()
	if m.used()+wanted > m.Limit {
		hoardLeft.Store(true)
		message := fmt.Sprintf("not enough memory: scripts are limited to %d MB (the memory limit)", m.Limit>>20)
		panic(&Error{Value: String(message), Fatal: true})
	}
}

func heapBytes() int64 {
	sample := [1]metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample[:])
	return int64(sample[0].Value.Uint64())
}
