package memory

import (
	"encoding/binary"
	"encoding/hex"
	"slices"

	"github.com/sandstore/sandstore/stores/internal/catalog"
	"github.com/sandstore/sandstore/stores/internal/deadline"
	"github.com/sandstore/sandstore/stores/wire"
)

// read is a batch of queue items that is hidden until it is removed or times out.
type read struct {
	id      string
	items   []*item
	timeout deadline.Timer[read]
}

// NewID returns the id of a queue's item or read, for its revision. Ids sort as their revisions do.
func NewID(revision int64) string {
	var raw [8]byte
	var text [16]byte
	binary.BigEndian.PutUint64(raw[:], uint64(revision))
	hex.Encode(text[:], raw[:])
	return string(text[:])
}

func (e *Engine) add(c *call) {
	req, entry := c.req, &c.reply.Entry
	if !e.charge(c, cost{units: 1}) || req.Expiration > 0 && !e.makeRoom(c, nil, len(req.Value)) {
		return
	}
	entry.Revision = e.journal.Next()
	entry.Key, entry.Value, entry.Priority, entry.Expires = NewID(entry.Revision), req.Value, req.Priority, c.expires()
	if req.Expiration > 0 {
		e.insert(e.place(req), entry)
	}
}

func (e *Engine) read(c *call) {
	q, s := c.req.Options(), c.target
	count := 0
	if s != nil {
		count = min(q.Count, s.items.Len()-s.hidden)
	}
	if q.AllOrNothing && count < q.Count {
		count = 0
	}
	if !e.charge(c, cost{units: max(1, count)}) || count == 0 {
		return
	}
	c.reply.Found, c.reply.Key = true, NewID(e.journal.Next())
	for range count {
		head, _ := s.order.Min()
		e.hide(head.item, c.reply.Key, c.now.Add(q.Invisibility))
		head.item.describe(catalog.Append(c.reply))
	}
}

func (e *Engine) removeRead(c *call) {
	if !e.charge(c, cost{units: 1}) || c.target == nil {
		return
	}
	if r := c.target.reads[c.req.Key]; r != nil {
		c.reply.Found, c.reply.Count = true, len(r.items)
		for len(r.items) > 0 {
			e.remove(r.items[0])
		}
	}
}

// hide adds an item to the read of that id, which it opens if need be.
func (e *Engine) hide(it *item, id string, until wire.Time) {
	s := it.owner
	r := s.reads[id]
	if r == nil {
		if s.reads == nil {
			s.reads = map[string]*read{}
		}
		r = &read{id: id}
		s.reads[id] = r
		e.hiding.Set(&r.timeout, r, until)
	}
	s.order.Delete(it.node())
	it.read, r.items = r, append(r.items, it)
	s.hidden++
	s.order.Set(it.node())
	e.save(it)
}

// reveal puts the items of a read that timed out back where they stood.
func (e *Engine) reveal(r *read) {
	for len(r.items) > 0 {
		it := r.items[0]
		it.owner.order.Delete(it.node())
		e.release(it)
		it.owner.order.Set(it.node())
		e.save(it)
	}
}

// release takes an item out of its read, which ends with its last item.
func (e *Engine) release(it *item) {
	r := it.read
	r.items[slices.Index(r.items, it)] = r.items[0]
	r.items[0], r.items = nil, r.items[1:]
	it.read = nil
	it.owner.hidden--
	if len(r.items) == 0 {
		e.hiding.Stop(&r.timeout)
		delete(it.owner.reads, r.id)
	}
}
