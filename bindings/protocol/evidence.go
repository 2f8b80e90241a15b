package protocol

import "github.com/sandstore/sandstore/stores/wire"

// Evidence is what only the game server knows about a call. The findings are
// drawn from it. A call with nothing to report allocates nothing.
type Evidence struct {
	Began wire.Time // when the script made the call
	// Thread tells the caller from the server's other live threads.
	Thread uint32
	Traits Traits
	// Serialized is nil if the value will come back as it went in. It is never changed.
	Serialized *Serialized
}

// Code reads or writes e.
func (e *Evidence) Code(c *wire.Codec) {
	e.Began.Code(c)
	wire.Integer(c, &e.Thread)
	wire.Integer(c, &e.Traits)
	wire.Optional(c, &e.Serialized, (*Serialized).Code)
}

// Traits is a set of facts about a call.
type Traits uint8

// The traits.
const (
	Unprotected  Traits = 1 << iota // no pcall would catch its failure
	Blind                           // its transform ignores its arguments, so it overwrites as SetAsync does
	GaveUserIDs                     // it passed user ids, if only an empty list
	GaveMetadata                    // it passed metadata, if only an empty table
)

// Has reports whether t includes trait.
func (t Traits) Has(trait Traits) bool { return t&trait != 0 }

// Serialized says where in a value serialization first did each of these things.
// A path reads as Luau, as in value.Pets[3]; it is empty if there is no such place.
type Serialized struct {
	Dropped   string // an entry that was left out, since its table counts as an array
	Renamed   string // an entry whose number key became a string
	NonFinite string // NaN or an infinity
}

// Code reads or writes s.
func (s *Serialized) Code(c *wire.Codec) {
	c.String(&s.Dropped)
	c.String(&s.Renamed)
	c.String(&s.NonFinite)
}
