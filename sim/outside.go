package sim

import (
	"github.com/sandstore/sandstore/stores/wire"
)

// Apply serves a request from outside the game servers, at once and without
// faults. Its Access says whether it is metered. It is on the stream with Server 0.
func (s *Session) Apply(req *wire.Request, reply *wire.Reply) {
	s.universe.Apply(s.now, req, reply)
	e := s.begin(Request, 0)
	e.Request, e.Reply, e.Status, e.Err = req, reply, reply.Status(req), reply.Err
	e.Charges, e.Sent, e.Answered = s.universe.Charges(), s.now, s.now
	s.emit(e)
	if s.director != nil && e.Changed() {
		s.director.unverified = true
	}
}

// Snapshot makes the next write of every key open a new version. It reports
// false, and does nothing, if the UTC day has had its snapshot.
func (s *Session) Snapshot() bool {
	var reply wire.Reply
	s.Apply(&wire.Request{Op: wire.OpSnapshot, Method: wire.SnapshotDataStores, Access: wire.Free}, &reply)
	return reply.Found
}

// Flush empties the memory stores that the servers use, and returns how many items went.
func (s *Session) Flush() int {
	var reply wire.Reply
	s.Apply(&wire.Request{Kind: wire.HashMap, Op: wire.OpFlush, Method: wire.FlushMemoryStore, Access: wire.Free, Test: s.config.Studio}, &reply)
	return reply.Count
}
