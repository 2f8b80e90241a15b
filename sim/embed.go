package sim

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sandstore/sandstore/bindings"
	"github.com/sandstore/sandstore/sim/faults"
	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

// MaxScriptTime is the virtual time for which [Server.Run] waits.
const MaxScriptTime = 24 * time.Hour

// Run runs Luau on the server, and moves the clock until it has returned. The
// arguments, which are its "...", and the results cross as JSON. The error is the
// script's own, or says why it did not return.
//
// Threads that the script leaves behind go on whenever the clock moves. Run must
// not be called from [Session.Do] or a callback: there, use [Server.Eval].
func (server *Server) Run(source string, args ...any) (results []any, err error) {
	arguments, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		return nil, fmt.Errorf("the script's arguments: %w", err)
	}
	var outcome struct {
		known   bool
		results string
		err     error
	}
	server.Eval(source, string(arguments), func(results string, err error) {
		outcome.known, outcome.results, outcome.err = true, results, err
	})
	s, ending := server.session, Done
	if !outcome.known {
		ending = s.Run(MaxScriptTime, func() bool { return outcome.known })
	}
	switch {
	case outcome.err != nil:
		return nil, outcome.err
	case outcome.known:
		err = json.Unmarshal([]byte(outcome.results), &results)
		return results, err
	case ending == Idle:
		return nil, errors.New("the script waits for something that will never come")
	case ending == TimeUp:
		return nil, fmt.Errorf("the script has not returned after %.0f hours of virtual time", MaxScriptTime.Hours())
	case ending == Interrupted:
		return nil, s.ctx.Err()
	}
	return nil, ErrClosed
}

// Provide makes require(path) on this server return a value that may hold Go
// functions. Package gopherlua is its user. It fails for a server in the sandbox.
func (server *Server) Provide(path string, module bindings.Module) error {
	if server.closed {
		return server.stateError()
	}
	host, inProcess := server.host.stepper.(nativeHost)
	if !inProcess {
		return errors.New("a server in the sandbox cannot call Go")
	}
	host.Provide(server.id, path, module)
	return nil
}

// Inject puts a fault in force. To list or lift faults, see [Session.Faults].
func (s *Session) Inject(fault faults.Fault) error {
	_, err := s.faults.Add(s.now, fault)
	return err
}

// Peek returns the JSON that a key holds in the global scope of a standard data
// store, or "". It meets no budget, cache, latency or fault. For other structures,
// see [stores.Universe.Peek].
func (w *World) Peek(store, key string) string {
	entry, found := w.universe.Peek(w.now, stores.Place{Kind: wire.Standard, Name: store, Scope: wire.DefaultScope}, key)
	if !found {
		return ""
	}
	return entry.Value
}

// Poke writes a value, as JSON, where [World.Peek] reads; nil removes the key.
// For other requests, see [Session.Apply].
func (s *Session) Poke(store, key string, value any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // escapes would count against the limit on size
	if err := encoder.Encode(value); err != nil {
		return err
	}
	req := wire.Request{
		Kind: wire.Standard, Op: wire.OpSet, Method: wire.SetAsync, Access: wire.Free,
		Name: store, Scope: wire.DefaultScope, Key: key, Value: strings.TrimSpace(text.String()),
	}
	if req.Value == "null" {
		req.Op, req.Method, req.Value = wire.OpRemove, wire.RemoveAsync, ""
	}
	var reply wire.Reply
	if s.Apply(&req, &reply); reply.Err != nil {
		return errors.New(reply.Err.Text)
	}
	return nil
}
