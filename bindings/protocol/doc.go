// Package protocol is the one interface of a game server. A server is a
// deterministic state machine without I/O: a host, which holds all the servers
// of a run, steps one of them with an [Input] and fills an [Output].
//
//	Step(in *Input, out *Output)
//
// The same host runs in-process and in the WebAssembly guest, so every type here
// has a Code method that both writes and reads it.
//
// # A step
//
// The host calls [Output.Reset], applies the deliveries in order, runs every
// thread that is due at Input.Now, and reports what happened with [Output.Add].
// Now never decreases. A step with no deliveries is a wake-up. A server is
// stepped at the Wake that it last asked for, unless a delivery comes sooner.
//
// Every step ends. Fuel bounds each resumption, every event costs fuel, and
// threads that keep one another running without a pause (task.defer of itself, a
// signal that fires itself) are either stopped as Roblox stops them or left to
// the next step by a Wake equal to Now. The caller bounds how many steps, and
// how much fuel, one instant may take.
//
// The Input, with the Reply that it points to, is valid only during the step;
// strings and UserIDs may be kept. The Output is valid until the next step.
//
// # Errands
//
// Store requests are the hot path, and have fields of their own. All other
// business, such as a message, a receipt or an eval, is an [Errand]. The caller
// keeps track of those that it owes an answer, so they do not make a server pending.
//
// # Pending work
//
// A server is pending while a thread of its scripts is certain to run again: it
// sleeps, waits in a throttle queue, polls a memory store queue, awaits a
// reply, or is connected to a frame event of RunService. Any other connection,
// a BindToClose callback, a thread that nothing
// will resume, and the polls of OnUpdate are not pending, though they may set
// Wake. When no server is pending, a run is over, and its servers shut down.
//
// # Shutdown
//
// On [Shutdown] the players leave and every BindToClose callback starts at once.
// Timers and replies carry on. The server sets Output.Closed in the step in which
// the last callback returns, which may be the same one, or when [CloseTimeout] has
// passed; it asks for that wake-up itself. Nothing waits for PlayerRemoving
// handlers. Calls still in a throttle queue are reported as [Lost]. The caller
// decides, by its seed, whether a request that was already sent lands.
//
// A server also closes, at once and without its callbacks, after an Error of cause
// [Limit].
//
// After Closed, or a [Crash], the host forgets the server, and nothing more is
// delivered to it.
package protocol
