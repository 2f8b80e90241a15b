// Package cursor writes the opaque position of a listing.
//
// A cursor names the last thing that a page held, never an offset, so the next
// page starts in the right place whatever was added or removed meanwhile.
package cursor

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"

	"github.com/sandstore/sandstore/stores/wire"
)

// Position is a place in a listing's order. Each listing uses the fields it needs.
type Position struct {
	Number  int64
	Key     string
	SortKey wire.SortKey
}

func (p *Position) code(c *wire.Codec) {
	c.Int64(&p.Number)
	c.String(&p.Key)
	p.SortKey.Code(c)
}

// String returns p as a cursor, which is safe in a URL.
func (p Position) String() string {
	c := wire.NewWriter(make([]byte, 0, 96))
	p.code(c)
	body := c.Bytes()
	return base64.RawURLEncoding.EncodeToString(binary.BigEndian.AppendUint32(body, crc32.ChecksumIEEE(body)))
}

// Parse reads a cursor. The empty cursor is valid and gives the zero Position.
func Parse(cursor string) (p Position, ok bool) {
	if cursor == "" {
		return p, true
	}
	raw, err := base64.RawURLEncoding.DecodeString(cursor)
	end := len(raw) - crc32.Size
	if err != nil || end < 0 || binary.BigEndian.Uint32(raw[end:]) != crc32.ChecksumIEEE(raw[:end]) {
		return p, false
	}
	c := wire.NewReader(raw[:end])
	p.code(c)
	return p, c.Err() == nil
}
