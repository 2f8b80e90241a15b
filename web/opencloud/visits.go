package opencloud

import (
	"cmp"
	"context"
	"sync"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
)

// visitQueue holds the requests that wait for a session. They enter it together, so that one commit
// serves all that arrived during the last.
type visitQueue struct {
	mu      sync.Mutex
	waiting []*visit
}

type visit struct {
	ctx  context.Context
	run  func(Stores)
	err  error
	done chan struct{}
}

// join reports whether v is the first of a group, which takes the group in.
func (q *visitQueue) join(v *visit) (leads bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, v)
	return len(q.waiting) == 1
}

func (q *visitQueue) take() (group []*visit) {
	q.mu.Lock()
	defer q.mu.Unlock()
	group, q.waiting = q.waiting, nil
	return group
}

// Do implements [Room].
func (r *SessionRoom) Do(ctx context.Context, run func(Stores)) error {
	return r.DoSaved(ctx, run, func() error { return nil })
}

// DoSaved is Do for a session with a data file. If the requests changed nothing, and so need no
// checkpoint, save makes durable what they may have seen of the scripts' writes.
func (r *SessionRoom) DoSaved(ctx context.Context, run func(Stores), save func() error) error {
	own := &visit{ctx: ctx, run: run, done: make(chan struct{})}
	if !r.visits.join(own) {
		<-own.done
		return own.err
	}
	var group []*visit
	err := r.enter(context.WithoutCancel(ctx), func(a *attachment) error {
		stores := &sessionStores{Session: a.session}
		group = r.visits.take()
		for _, v := range group {
			if v.err = v.ctx.Err(); v.err == nil {
				v.run(stores)
			}
		}
		if stores.changed {
			return stores.Checkpoint()
		}
		return save()
	})
	if group == nil {
		group = r.visits.take()
	}
	for _, v := range group {
		v.err = cmp.Or(v.err, err)
		close(v.done)
	}
	return own.err
}

type sessionStores struct {
	*sim.Session
	changed bool
}

func (s *sessionStores) Apply(req *wire.Request, reply *wire.Reply) {
	s.Session.Apply(req, reply)
	// A snapshot and the read of a queue change no value, yet must outlast a crash.
	leavesMark := reply.Found && (req.Op == wire.OpSnapshot || req.Op == wire.OpRead)
	s.changed = s.changed || reply.Err == nil && !reply.Conflict && (req.Op.Writes() || leavesMark)
}
