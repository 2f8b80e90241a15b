package wire

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
)

// ErrMalformed is a Codec's error for bytes that no Codec wrote.
var ErrMalformed = errors.New("malformed message")

// Codec either appends values to a buffer or reads them from one, so that a type
// describes its layout once, in a method Code(*Codec). After its first error a
// reader yields zero values. What it reads never points into the buffer.
// The zero Codec is a writer.
type Codec struct {
	buf     []byte // what was written, or what is left to read
	reading bool
	err     error
}

// NewWriter returns a Codec that appends to buf.
func NewWriter(buf []byte) *Codec { return &Codec{buf: buf} }

// NewReader returns a Codec that reads buf.
func NewReader(buf []byte) *Codec { return &Codec{buf: buf, reading: true} }

// Reading reports whether c is a reader.
func (c *Codec) Reading() bool { return c.reading }

// Bytes returns what a writer has written, or what a reader has left.
func (c *Codec) Bytes() []byte { return c.buf }

// Err returns the first error.
func (c *Codec) Err() error { return c.err }

// Fail records err, unless there was an earlier error, and ends the input.
func (c *Codec) Fail(err error) {
	if c.err == nil {
		c.err = err
	}
	c.buf = nil
}

// Uint64 reads or writes x.
func (c *Codec) Uint64(x *uint64) {
	if !c.reading {
		c.buf = binary.AppendUvarint(c.buf, *x)
		return
	}
	value, n := binary.Uvarint(c.buf)
	*x = value
	if n <= 0 {
		c.Fail(ErrMalformed)
		return
	}
	c.buf = c.buf[n:]
}

// Int64 reads or writes x.
func (c *Codec) Int64(x *int64) {
	zigzag := uint64(*x<<1 ^ *x>>63)
	if c.Uint64(&zigzag); c.reading {
		*x = int64(zigzag>>1) ^ -int64(zigzag&1)
	}
}

// Int reads or writes x.
func (c *Codec) Int(x *int) { Integer(c, x) }

// Bool reads or writes b.
func (c *Codec) Bool(b *bool) {
	var x uint8
	if *b {
		x = 1
	}
	if Enum(c, &x, 2); c.reading {
		*b = x == 1
	}
}

// Float reads or writes f, bit for bit.
func (c *Codec) Float(f *float64) {
	// Reversed, the zeros that end a round number's mantissa take no room.
	x := bits.ReverseBytes64(math.Float64bits(*f))
	if c.Uint64(&x); c.reading {
		*f = math.Float64frombits(bits.ReverseBytes64(x))
	}
}

// String reads or writes s.
func (c *Codec) String(s *string) {
	n := c.length(len(*s))
	if !c.reading {
		c.buf = append(c.buf, *s...)
		return
	}
	if *s != string(c.buf[:n]) { // a message that is used again often repeats its names
		*s = string(c.buf[:n])
	}
	c.buf = c.buf[n:]
}

// length reads or writes a count of things that take at least a byte each.
func (c *Codec) length(n int) int {
	x := uint64(n)
	if c.Uint64(&x); c.reading && x > uint64(len(c.buf)) {
		c.Fail(ErrMalformed)
		return 0
	}
	return int(x)
}

// flags writes a byte of bits and returns it, or returns the one that it reads.
// The messages of every store call use it to skip the fields that are zero.
func (c *Codec) flags(written uint8) uint8 {
	Enum(c, &written, 256)
	return written
}

func bit(set bool, value uint8) uint8 {
	if set {
		return value
	}
	return 0
}

// Integer reads or writes an integer of any type, such as a time.Duration.
func Integer[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32](c *Codec, x *T) {
	wide := int64(*x)
	if c.Int64(&wide); !c.reading {
		return
	}
	if *x = T(wide); int64(*x) != wide {
		*x = 0
		c.Fail(ErrMalformed)
	}
}

// Enum reads or writes x. A reader refuses a value of count or more.
func Enum[T ~uint8](c *Codec, x *T, count int) {
	switch {
	case !c.reading:
		c.buf = append(c.buf, byte(*x))
	case len(c.buf) == 0 || int(c.buf[0]) >= count:
		*x = 0
		c.Fail(ErrMalformed)
	default:
		*x, c.buf = T(c.buf[0]), c.buf[1:]
	}
}

// Slice reads or writes s, given each element's code, which takes at least a
// byte: Slice(c, &items, (*Entry).Code). A reader makes a new slice, nil if it is
// empty, and grows it only as elements really arrive.
func Slice[T any](c *Codec, s *[]T, code func(*T, *Codec)) {
	n := c.length(len(*s))
	if !c.reading {
		for i := range *s {
			code(&(*s)[i], c)
		}
		return
	}
	*s = nil
	if n > 0 {
		*s = make([]T, 0, min(n, 128))
	}
	for i := 0; i < n && c.err == nil; i++ {
		var zero T
		*s = append(*s, zero)
		code(&(*s)[i], c)
	}
}

// Optional reads or writes a pointer that may be nil. A reader makes a new value.
func Optional[T any](c *Codec, p **T, code func(*T, *Codec)) {
	present := *p != nil
	if c.Bool(&present); c.reading {
		if *p = nil; present {
			*p = new(T)
		}
	}
	if present {
		code(*p, c)
	}
}
