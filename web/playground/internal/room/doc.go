// Package room gives each visitor a universe, and runs their scripts in it.
//
// A [House] hands out rooms by their secret ids, bounds their number, and puts
// away those that nobody watches. A [Room] knows nothing of who is in it: anybody
// who holds it may give it a [Command], and read its [State].
//
// Each room has one goroutine, its keeper, which holds one sim.Session after
// another on the same universe and clock. Run, Stop and Reset end a session by
// cancelling it, so they work whatever a script is doing. All else is done inside
// the session, between two steps. A session without servers holds no guest, and
// sleeps.
//
// The keeper never waits for a visitor. It makes the stores durable (storage.go),
// and only then publishes a State, which is bounded and never changed again, in
// place of the one before. Watchers read the latest when they are ready for it, so
// updates coalesce, and a newcomer needs nothing that came earlier.
//
// game.go prepares what a Run starts, controls.go and faults.go are the world's
// controls, output.go gathers the lines, and turns.go shares out the processors.
// check.go checks lessons. shared.go is the one room that does know who is in it:
// a class's, where each [Seat] has a game server of its own.
package room
