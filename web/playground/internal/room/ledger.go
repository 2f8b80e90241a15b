package room

import (
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
)

// versionOverhead stands for a version's names, index entries and bookkeeping.
const versionOverhead = 512

// ledger bounds from above the memory that a room's data stores take. The Storage
// quota cannot: it counts compressed bytes, and leaves out old versions.
type ledger struct {
	bytes  int
	latest map[ledgerKey]version // those that a write can still replace
}

type ledgerKey struct {
	kind       wire.Kind
	store, key string
}

type version struct {
	bytes int
	hour  wire.Time
}

func (l *ledger) add(e *sim.Event) {
	if !e.Changed() || e.Request.Kind.IsMemory() {
		return
	}
	req := e.Request
	key := ledgerKey{req.Kind, req.Name, req.Key}
	if req.Scope != "" { // as AllScopes spells it
		key.key = req.Scope + "/" + req.Key
	}
	old := l.latest[key]
	written := version{versionOverhead + len(req.Value) + len(req.Metadata), e.Time.Truncate(time.Hour)}
	switch {
	case req.Op == wire.OpSet || req.Op == wire.OpIncrement:
		if req.Kind == wire.Ordered || old.hour == written.hour {
			l.bytes -= old.bytes
		}
		if l.latest == nil {
			l.latest = map[ledgerKey]version{}
		}
		l.latest[key] = written
		l.bytes += written.bytes
	case req.Kind == wire.Ordered:
		delete(l.latest, key)
		l.bytes -= old.bytes
	default: // the value stays, behind a tombstone
		delete(l.latest, key)
		l.bytes += versionOverhead
	}
}
