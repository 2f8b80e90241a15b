// Package room gives each visitor a universe, and runs their scripts in it.
//
// A [House] hands out rooms by their secret ids, bounds their number, and closes
// those that nobody has watched for a while. A [Room] owns its universe on one
// goroutine, which carries out orders (run, reset) in turn.
//
// That goroutine never waits for a visitor. At each of a run's checkpoints it
// publishes a [State], which is bounded and never changed again, in place of the
// one before. Watchers read the latest when they are ready for it, so updates
// coalesce, and a newcomer needs nothing that came earlier.
//
// The parts of a State have a file each: output.go, keys.go and usage.go.
package room
