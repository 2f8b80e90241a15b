// Package opencloud serves Roblox's Open Cloud API for data stores, memory
// stores, messages and Luau execution, at Roblox's own paths.
//
// A [Room] is a running world, and [SessionRoom] makes one of a sim session. A
// [Universe] gives a room an id, and keeps what only this API knows of it: rates,
// tasks and operations. A [KeyRing] says which universe an x-api-key opens, and
// [NewHandler] serves them all. Package opencloudtest sets that up for a test in
// one line.
//
// A request finds its operation in routes.go, and handler.go checks its key and
// writes its answer. The operation reads its arguments (params.go, body.go),
// makes one visit to the room (call.go, rates.go) and returns a value, or an
// error that errors.go gives one of Roblox's four shapes. Each resource has a
// file: datastores.go, entries.go, standard_v1.go, ordered.go, queues.go,
// sortedmaps.go, flush.go, messages.go, tasks.go (with execution.go) and
// binaries.go.
package opencloud
