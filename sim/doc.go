// Package sim is the world in which game servers and stores meet: one virtual
// clock, the servers, the latency between them and the stores, and one stream of
// events.
//
// A [World] holds a universe and the clock, which outlive its sessions. A
// [Session] starts servers, moves players, evaluates Luau and takes faults, at any
// time. [World.Run] is the simplest use of one, and package scenario another.
//
// A session repeats one move (run.go): take the earliest entry of the agenda, move
// the clock to it (pacer.go), and carry it out. An entry wakes a server (step.go),
// applies a request to the stores or brings its reply back (flight.go), or goes on
// with an errand (errand.go): a message, a purchase or a teleport. Package faults
// decides which of them go wrong.
//
// Servers are stepped through a [Host], either in this process or in the
// WebAssembly guest. Both give the same events.
//
// Everything that happens is an [Event], handed to Config.OnEvent and then
// forgotten. The [Summary] is one consumer of that stream, and packages report and
// findings hold others.
//
// A World belongs to one goroutine at a time. Its callbacks run on that
// goroutine, and may read the clock, the universe and the quotas. The same
// Config and the same calls give the same events.
package sim
