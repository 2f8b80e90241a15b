package main

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, so it takes no real memory. It keeps Go from
// collecting a small heap all the time, without letting a large one grow further.
var ballast []byte

// tuneCollector trades about 32 MB for throughput, unless GOGC says otherwise.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	percent := debug.SetGCPercent(-1) // or making the ballast would start a collection
	ballast = make([]byte, 32<<20)
	debug.SetGCPercent(percent)
}
