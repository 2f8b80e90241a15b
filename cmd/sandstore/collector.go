package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// tuneCollector lets about 32 MB of garbage gather however small the heap is,
// unless GOGC says otherwise. A larger heap may double, as is Go's default.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		retune(0)
	}
}

// retune runs again after each collection. A ballast would be simpler, but would
// count against the scripts' memory limit.
func retune(current int) {
	const garbage, smallestHeap = 32 << 20, 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var heap uint64
	if current != 0 { // the first reading of any metric is slow, and nothing is live yet
		metrics.Read(live)
		heap = live[0].Value.Uint64()
	}
	percent := 100 * int(max(1, garbage/max(heap, smallestHeap)))
	if percent != current {
		debug.SetGCPercent(percent)
	}
	runtime.AddCleanup(new(*byte), retune, percent)
}
