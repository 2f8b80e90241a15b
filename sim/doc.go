// Package sim is the world in which game servers and stores meet: one virtual
// clock, the servers, the latency between them and the stores, and one stream of
// events.
//
// A [World] holds a universe and the clock, which outlive its runs. [World.Run]
// starts the servers of a [Job], lets the players join, and then repeats one
// move: take the earliest entry of the agenda, move the clock to it, and carry it
// out. An entry wakes a server, applies a request to the stores, or brings a
// reply back. When nothing is pending, or time is up, the servers shut down.
//
// Servers are stepped through a host, either in this process or in the
// WebAssembly guest. Both give the same events.
//
// Everything that happens is an [Event], handed to Config.OnEvent and then
// forgotten. The [Summary] is one consumer of that stream, and package report
// holds others.
//
// A World belongs to one goroutine at a time. Its callbacks run on that
// goroutine, and may read the clock, the universe and the quotas. The same
// Config and Job give the same events.
package sim
