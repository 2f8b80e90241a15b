// Package wire is all that a game server may see of the stores. It is compiled
// into the WebAssembly guest too, so it uses only the standard library.
//
// A [Request] names a structure ([Kind]), an engine operation ([Op]) and the
// call that a script made ([Method]); a [Reply] answers it. Values are opaque
// JSON in Go strings, shared without copying. UpdateAsync is no operation of
// its own: it is an [OpGet], and then an [OpSet] that is Conditional on the
// revision it read.
//
// Two tables exist only here. [Code] lists every error with its text, and
// [Limits] holds every number that Roblox may change, with the checks that
// game servers and engines share. A [Codec] carries all of it across the
// guest's boundary.
package wire
