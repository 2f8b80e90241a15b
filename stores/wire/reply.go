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
	c.String(&e.Key)
	c.String(&e.Value)
	c.Int64(&e.Revision)
	e.Version.Code(c)
	Slice(c, &e.UserIDs, func(id *int64, c *Codec) { c.Int64(id) })
	c.String(&e.Metadata)
	c.Bool(&e.Deleted)
	e.SortKey.Code(c)
	c.Float(&e.Priority)
	e.Expires.Code(c)
	e.Visible.Code(c)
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
	Optional(c, &r.Err, (*Error).Code)
	c.Bool(&r.Found)
	c.Bool(&r.Conflict)
	r.Entry.Code(c)
	Slice(c, &r.Items, (*Entry).Code)
	c.String(&r.Cursor)
	c.Int(&r.Count)
	c.Int(&r.Units)
}
