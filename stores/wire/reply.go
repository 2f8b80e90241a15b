package wire

// Entry is what a structure holds under a key. Fields that its kind of
// structure lacks are zero.
type Entry struct {
	Key      string
	Value    string // JSON; empty where there is none
	Revision int64  // changes with every write; 0 where there is no value

	Version  Version // standard stores: the id, and the key's times
	UserIDs  []int64 // shared with the engine: do not change it
	Metadata string  // a JSON object, or empty
	Deleted  bool    // a tombstone, or a store that is marked for deletion

	SortKey  SortKey
	Priority float64
	Expires  Time // when a memory item, or a marked store, is gone
	Visible  Time // when a queue item that was read shows again
}

// Code reads or writes e.
func (e *Entry) Code(c *Codec) {
	const deleted, version, attributes, item = 1, 2, 4, 8
	has := c.flags(bit(e.Deleted, deleted) | bit(!e.Version.IsZero(), version) |
		bit(len(e.UserIDs) > 0 || e.Metadata != "", attributes) |
		bit(e.SortKey.Kind != SortNone || e.Priority != 0 || e.Expires != 0 || e.Visible != 0, item))
	if c.reading {
		*e = Entry{Deleted: has&deleted != 0, Key: e.Key}
	}
	c.String(&e.Key)
	c.String(&e.Value)
	c.Int64(&e.Revision)
	if has&version != 0 {
		e.Version.Code(c)
	}
	if has&attributes != 0 {
		codeAttributes(c, &e.UserIDs, &e.Metadata)
	}
	if has&item != 0 {
		e.SortKey.Code(c)
		c.Float(&e.Priority)
		e.Expires.Code(c)
		e.Visible.Code(c)
	}
}

// Reply answers a Request. The comments of the [Op] constants say which fields
// each operation fills. An engine resets it first and fills the array behind
// Items again, so copy a page that must outlive the Reply's next use.
type Reply struct {
	Err   *Error // nil unless the request failed
	Found bool
	// Conflict says that a Conditional request found another revision and changed
	// nothing. Found and Entry then hold the current value, so that UpdateAsync
	// runs its transform again without another read.
	Conflict bool
	Entry

	Items  []Entry
	Cursor string
	Count  int
	Units  int // request units that a memory store request cost
}

// Reset empties r and keeps the capacity of Items.
func (r *Reply) Reset() {
	items := r.Items[:0]
	*r = Reply{}
	r.Items = items
}

// Status returns the status that a dashboard shows for r as the answer to req.
// Unlike Err it tells conflicts and empty reads from success.
func (r *Reply) Status(req *Request) Code {
	switch {
	case r.Err != nil:
		return r.Err.Status
	case r.Conflict && req.Kind.IsMemory():
		return DataUpdateConflict
	case r.Conflict:
		return VersionConflict
	case !r.Found && (req.Op == OpRead || req.Kind == SortedMap && req.Op == OpGet && req.Method == UpdateAsync):
		return NoItemFound
	}
	return Success
}

// Code reads or writes r.
func (r *Reply) Code(c *Codec) {
	const found, conflict, failed, page, counts = 1, 2, 4, 8, 16
	has := c.flags(bit(r.Found, found) | bit(r.Conflict, conflict) | bit(r.Err != nil, failed) |
		bit(len(r.Items) > 0 || r.Cursor != "", page) | bit(r.Count != 0 || r.Units != 0, counts))
	if c.reading {
		r.Found, r.Conflict = has&found != 0, has&conflict != 0
		r.Err, r.Items, r.Cursor, r.Count, r.Units = nil, nil, "", 0, 0
	}
	r.Entry.Code(c)
	if has&failed != 0 {
		Optional(c, &r.Err, (*Error).Code)
	}
	if has&page != 0 {
		Slice(c, &r.Items, (*Entry).Code)
		c.String(&r.Cursor)
	}
	if has&counts != 0 {
		c.Int(&r.Count)
		c.Int(&r.Units)
	}
}
