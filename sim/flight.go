package sim

import (
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/stores/wire"
)

// flight is a request on its way to the stores, and then its reply on the way
// back. Flights are used again, so that a request allocates nothing.
type flight struct {
	entry
	id, call       uint64
	file           string
	line           int
	budget         protocol.Budget
	sent, answered wire.Time
	applied        bool
	request        wire.Request
	reply          wire.Reply
}

// send puts a server's request on its way. The stores will apply it at some
// instant before the reply is due.
func (r *run) send(s *server, e *protocol.Event) {
	var f *flight
	if last := len(r.spare) - 1; last >= 0 {
		f, r.spare = r.spare[last], r.spare[:last]
	} else {
		f = new(flight)
		f.flight = f
	}
	r.flights++
	f.server, f.id, f.call, f.file, f.line, f.budget = s, e.ID, e.Call, e.File, e.Line, e.Budget
	f.sent, f.answered, f.applied, f.request = r.now, r.now, false, e.Request

	latency := r.config.Latency
	if latency == 0 {
		r.agenda.enqueue(&f.entry, r.now)
		return
	}
	if latency == RealLatency {
		latency = s.chance.realLatency(&f.request)
	}
	f.answered = min(r.now.Add(latency), wire.Never-1)
	r.agenda.schedule(&f.entry, r.now.Add(s.chance.between(0, f.answered.Sub(r.now))))
}

// fly carries out a flight's next stage.
func (r *run) fly(f *flight) {
	s := f.server
	if !f.applied {
		r.apply(f)
		if f.answered > r.now && !s.closed {
			r.agenda.schedule(&f.entry, f.answered)
			return
		}
	}
	if !s.closed {
		s.file, s.line = f.file, f.line
		r.input.Deliveries = append(r.input.Deliveries, protocol.Delivery{})
		d := &r.input.Deliveries[0]
		d.Kind, d.ID, d.Reply = protocol.Reply, f.id, &f.reply
		r.step(s)
	}
	r.flights--
	r.spare = append(r.spare, f)
}

// apply hands the request to the stores. If its server has closed meanwhile, it
// has an even chance of getting there.
func (r *run) apply(f *flight) {
	f.applied = true
	e := r.begin(Request, f.server.id)
	e.File, e.Line, e.Call, e.Request, e.Budget = f.file, f.line, f.call, &f.request, f.budget
	if f.server.closed && f.server.chance.Uint64()&1 == 0 {
		e.Kind = Lost
	} else {
		r.universe.Apply(r.now, &f.request, &f.reply)
		e.Reply, e.Status, e.Err = &f.reply, f.reply.Status(&f.request), f.reply.Err
		e.Charges, e.Sent, e.Answered = r.universe.Charges(), f.sent, f.answered
	}
	r.emit(e)
}
