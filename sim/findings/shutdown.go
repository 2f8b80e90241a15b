package findings

import (
	"fmt"
	"slices"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
)

var unsavedAtShutdown = Rule{
	ID: "unsaved-at-shutdown", DataLoss: true,
	When: "A server shuts down without finishing a data store write that was queued, was made during the shutdown, or saves " +
		"a player who has left, and no later save of that key has taken its place. A crash does not count, nor does an " +
		"`UpdateAsync` that loads a player who has just joined",
	Why: "A closing server waits for BindToClose callbacks, for 30 seconds, and for nothing else: not for PlayerRemoving " +
		"handlers, and not for threads that a callback has spawned. A queued write is then lost, and one that was sent " +
		"lands only by luck. The last player to leave closes the server, so this happens every day.",
	Fix: "In game:BindToClose, start all saves at once, retry those that fail, and return only when they have finished.",
}

// maxUnfinished bounds the writes that are followed for one server.
const maxUnfinished = 4096

// shutdown is what is known of a server's end. A time is 0 until it has come.
type shutdown struct {
	began, closed wire.Time
	unfinished    []save
}

// save is a write that would be unsaved if its server closed before its end.
type save struct {
	moment
	view   *view
	call   uint64
	method wire.Method
	ends   wire.Time // wire.Never if it hung, or failed during the shutdown
	fate   string
}

func (c *Checker) checkShutdown(x *call) {
	if x.Request.Kind.IsMemory() || !x.saves() {
		return
	}
	s, w := &x.server.shutdown, &x.view.writes
	closing := s.began != 0
	if w.asked = max(w.asked, x.Call); w.loading.includes(x) {
		return
	}
	if !closing && (x.ended <= x.Time || x.landed) {
		return
	}
	// A loop is bound to be cut short now and then, and loses no more than by stopping a moment sooner.
	queued := x.Kind == sim.Lost && s.closed == 0
	if !queued && (!closing || x.Evidence.Began < s.began) {
		if p := x.server.arrival(0, x.key.name); p == nil || p.left > x.Evidence.Began {
			return
		}
	}
	this := save{x.moment(), x.view, x.Call, x.Request.Method, x.ended, "had read the key, but never got to write it"}
	switch {
	case x.Kind == sim.Lost:
		this.fate = "lost the write, which never reached the store"
	case x.Kind == sim.Faulted:
		this.fate = "sent a request that hung"
	case x.landed:
		this.fate = "got the write through, but only by luck"
	case x.Err != nil:
		if this.fate = "failed with " + shown(x.Err.Text); closing {
			this.ends = wire.Never
		}
	}
	if s.closed != 0 || x.Kind == sim.Lost {
		c.judgeSave(x.server, &this)
		return
	}
	if x.landed && x.began >= s.began && (w.final == 0 || x.ended < w.final) {
		w.final = x.ended
	}
	if len(s.unfinished) == cap(s.unfinished) {
		s.unfinished = slices.DeleteFunc(s.unfinished, func(v save) bool { return v.ends <= c.now || v.retried() })
		s.unfinished = slices.Grow(s.unfinished, len(s.unfinished))
	}
	if this.ends > c.now && len(s.unfinished) < maxUnfinished {
		s.unfinished = append(s.unfinished, this)
	}
}

// loading follows the UpdateAsync that takes a lock as a player joins, and its
// retries. No progress depends on such a write.
type loading struct {
	site   *site
	writes int // that have yet to succeed before the key counts as loaded
	joins  int // of the server, when it was last looked at
}

// includes reports whether x is part of a load.
func (l *loading) includes(x *call) bool {
	if l.site != x.site {
		l.writes = 0
	}
	if x.Request.Method == wire.UpdateAsync && l.joins != x.server.joins {
		// A library always loads before it saves. Other code is taken to load only at once.
		p := x.server.arrival(l.joins, x.key.name)
		if p != nil && (x.site.library || x.began < p.left && x.began.Sub(p.joined) <= time.Second) {
			if l.site, l.writes = x.site, 1; p.returned {
				l.writes++ // the save of the last visit may come first
			}
		}
		l.joins = x.server.joins
	}
	if l.writes == 0 {
		return false
	}
	if x.landed && x.Err == nil {
		l.writes--
	}
	return true
}

// retried reports whether v went wrong and a later call, which is judged by itself, took over.
func (v *save) retried() bool { return v.ends == wire.Never && v.view.writes.asked > v.call }

func (c *Checker) checkClosed(s *server) {
	s.shutdown.closed = c.now
	for _, v := range s.shutdown.unfinished {
		if v.ends > c.now && !v.retried() {
			c.judgeSave(s, &v)
		}
	}
	s.shutdown.unfinished = nil
	s.players = slices.Clone(slices.DeleteFunc(s.players, func(p player) bool { return p.left > s.shutdown.began }))
}

// judgeSave reports a write that its server did not see through, unless another made up for it.
func (c *Checker) judgeSave(s *server, v *save) {
	w, closed := &v.view.writes, s.shutdown.closed
	if closed == 0 {
		closed = c.now
	}
	superseded := w.final != 0 && w.final <= closed || w.latest.call > v.call && w.latest.time < closed
	if s.shutdown.began == 0 || superseded || !v.site.wants(&unsavedAtShutdown) {
		return
	}
	took := closed.Sub(s.shutdown.began)
	wait := "after " + rounded(took) + ", when its BindToClose callbacks had returned"
	if took == 0 {
		wait = "at once, since no BindToClose callback made it wait"
	} else if took >= protocol.CloseTimeout {
		wait = "when its " + rounded(protocol.CloseTimeout) + " were up"
	}
	c.report(&unsavedAtShutdown, v.moment, v.view.key,
		fmt.Sprintf("the server closed without finishing %s of %s", v.method, v.view.key),
		fmt.Sprintf("at %s, server %d began to shut down; it closed %s", rounded(s.shutdown.began.Sub(c.origin)), s.id, wait),
		c.step(v.moment, v.fate))
}
