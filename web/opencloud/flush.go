package opencloud

import (
	"slices"

	"github.com/google/uuid"

	"github.com/sandstore/sandstore/stores/wire"
)

type flushOperation struct {
	id   string
	test bool
}

type operation struct {
	Path     string            `json:"path"`
	Done     bool              `json:"done,omitempty"`
	Response map[string]string `json:"response,omitempty"`
}

func (c *call) testScope() bool { return c.choice("scope", "LIVE", "TEST") == "TEST" }

// flushMemory flushes at once, but says so only when it is polled, as a client
// must do on Roblox.
func flushMemory(c *call) (any, error) {
	flush := flushOperation{uuid.NewString(), c.testScope()}
	if err := c.apply(&wire.Request{Kind: wire.SortedMap, Op: wire.OpFlush, Method: wire.FlushMemoryStore, Test: flush.test}); err != nil {
		return nil, err
	}
	u := c.universe
	u.mu.Lock()
	defer u.mu.Unlock()
	u.flushes = append(u.flushes[max(0, len(u.flushes)+1-maxFlushes):], flush)
	return operation{Path: c.memoryPath("operations/" + flush.id)}, nil
}

func getFlushOperation(c *call) (any, error) {
	flush := flushOperation{c.segment("{id}"), c.testScope()}
	if c.malformed != nil {
		return nil, c.malformed
	}
	u := c.universe
	u.mu.Lock()
	defer u.mu.Unlock()
	if !slices.Contains(u.flushes, flush) {
		return nil, errNoOperation
	}
	response := map[string]string{"@type": "type.googleapis.com/google.protobuf.Empty"}
	return operation{c.memoryPath("operations/" + flush.id), true, response}, nil
}
