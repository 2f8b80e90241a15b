package wire

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Tick is the resolution of the times in a version id.
const Tick = 100 * time.Nanosecond

// epochTicks is the Unix epoch in .NET ticks, which count from the year 1.
const epochTicks = 621_355_968_000_000_000

// Version identifies one version of a standard data store's key. It is
// comparable, and the zero Version means none.
type Version struct {
	Created Time  // when the key was created
	Writes  int64 // how often the key has been written, this write included
	Updated Time  // when this version was written
}

// IsZero reports whether v names no version.
func (v Version) IsZero() bool { return v == Version{} }

// String formats the id that scripts see.
func (v Version) String() string {
	var buf [64]byte // every SetAsync comes here, and fmt would cost more than its write
	id := append(appendTicks(buf[:0], v.Created), '.')
	for unit := int64(1e9); unit > max(v.Writes, 1); unit /= 10 {
		id = append(id, '0')
	}
	id = append(strconv.AppendInt(id, v.Writes, 10), '.')
	return string(append(appendTicks(id, v.Updated), ".01"...))
}

// ParseVersion reads an id in the form that String writes. An id that is well
// formed, but dated outside the clock's range, gives the zero Version.
func ParseVersion(id string) (Version, bool) {
	parts := strings.SplitN(id, ".", 4)
	if len(parts) != 4 || len(parts[0]) != 16 || len(parts[1]) < 10 || len(parts[2]) != 16 || parts[3] != "01" {
		return Version{}, false
	}
	created, err1 := strconv.ParseUint(parts[0], 16, 63)
	writes, err2 := strconv.ParseUint(parts[1], 10, 63)
	updated, err3 := strconv.ParseUint(parts[2], 16, 63)
	if err1 != nil || err2 != nil || err3 != nil {
		return Version{}, false
	}
	c, u := int64(created)-epochTicks, int64(updated)-epochTicks
	if max(c, -c, u, -u) > math.MaxInt64/int64(Tick) {
		return Version{}, true
	}
	return Version{Created: Time(c * int64(Tick)), Writes: int64(writes), Updated: Time(u * int64(Tick))}, true
}

func appendTicks(id []byte, t Time) []byte {
	ticks := int64(t)/int64(Tick) + epochTicks
	for shift := 60; shift >= 0; shift -= 4 {
		id = append(id, "0123456789ABCDEF"[ticks>>shift&15])
	}
	return id
}

// Code reads or writes v.
func (v *Version) Code(c *Codec) {
	v.Created.Code(c)
	c.Int64(&v.Writes)
	v.Updated.Code(c)
}
