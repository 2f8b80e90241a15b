package memory

import (
	"time"

	"github.com/sandstore/sandstore/stores/internal/catalog"
	"github.com/sandstore/sandstore/stores/internal/cursor"
	"github.com/sandstore/sandstore/stores/wire"
)

// applyToKey serves a get, a set or a remove in either kind of map.
func (e *Engine) applyToKey(c *call) {
	req, reply := c.req, c.reply
	old := c.target.find(req.Key)
	var revision int64
	if old != nil {
		revision = old.revision
	}
	conflict := req.Op != wire.OpGet && catalog.Conflicts(req, revision)
	if !e.charge(c, keyCost(req, conflict)) {
		return
	}
	if req.Op == wire.OpSet && !conflict {
		e.set(c, old)
		return
	}
	reply.Found, reply.Conflict = old != nil, conflict
	if old == nil {
		return
	}
	old.describe(&reply.Entry)
	if req.Op == wire.OpRemove && !conflict {
		e.remove(old)
	}
}

func (e *Engine) set(c *call, old *item) {
	req, entry := c.req, &c.reply.Entry
	var sortKey wire.SortKey
	if req.Kind == wire.SortedMap {
		sortKey = req.SortKey
	}
	if req.Expiration > 0 && !e.makeRoom(c, old, size(req.Kind, req.Key, req.Value, &sortKey)) {
		return
	}
	c.reply.Found = old != nil
	entry.Key, entry.Value, entry.SortKey, entry.Expires = req.Key, req.Value, sortKey, c.expires()
	if req.Expiration == 0 {
		if old != nil {
			e.remove(old)
		}
		return
	}
	if entry.Revision = e.journal.Next(); old == nil {
		e.insert(e.place(req), entry)
	} else {
		e.rewrite(old, entry)
	}
}

func (c *call) expires() wire.Time { return c.now.Add(time.Duration(c.req.Expiration) * time.Second) }

// list serves a hash map's page or a sorted map's range. What it costs depends
// on what it finds, so it looks first and pays afterwards.
func (e *Engine) list(c *call) {
	q := c.req.Options()
	position, ok := cursor.Parse(q.Cursor)
	if !ok {
		c.reply.Err = wire.InvalidRequest.New("The provided cursor is not valid.")
		return
	}
	var start, end *node
	descending := q.Descending && c.req.Kind == wire.SortedMap
	if c.req.Kind == wire.SortedMap {
		start, end = boundNode(q.Lower, e.afterEveryKey), boundNode(q.Upper, "")
	}
	if descending {
		start, end = end, start
	}
	precedes := func(a, b node) bool {
		if descending {
			return less(b, a)
		}
		return less(a, b)
	}
	if q.Cursor != "" {
		if after := nodeAt(position); start == nil || precedes(*start, after) {
			start = &after
		}
	}
	page := make([]node, 0, 200)
	if c.target != nil {
		catalog.Walk(c.target.order, descending, start, func(n node) bool {
			if end != nil && !precedes(n, *end) {
				return false
			}
			if len(page) == q.Count {
				c.reply.Cursor = page[len(page)-1].position().String()
				return false
			}
			page = append(page, n)
			return true
		})
	}
	price := cost{units: max(1, len(page))}
	if c.req.Kind == wire.HashMap {
		price = e.scanCost(uint64(position.Number), page, c.reply.Cursor == "")
	}
	if e.charge(c, price) {
		describePage(page, c.reply)
	}
}

func describePage(page []node, reply *wire.Reply) {
	entries := catalog.Blank(reply, len(page))
	for i, n := range page { // a loop this short lets the items' cache misses overlap
		entries[i].Key, entries[i].Expires = n.item.key, n.item.expiry.At()
	}
	for i, n := range page {
		n.item.describe(&entries[i])
	}
}

// boundNode places a bound in a sorted map's order, or returns nil for an open
// one. A bound without a key stands at anyKey among the items of its sort key.
func boundNode(b wire.Bound, anyKey string) *node {
	if b == (wire.Bound{}) {
		return nil
	}
	if b.Key == "" {
		b.Key = anyKey
	}
	return new(nodeFor(wire.SortedMap, &item{key: b.Key, sortKey: b.SortKey}))
}
