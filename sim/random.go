package sim

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"time"

	"github.com/sandstore/sandstore/stores/wire"
)

// stream is a server's own source of chance. It uses integers only, so that it
// is the same on every architecture.
type stream struct{ rand.PCG }

// newStream depends on the start time, so that a later run on the same data does
// not repeat the GUIDs of an earlier one.
func newStream(seed uint64, server int, start wire.Time) stream {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %d %d", seed, server, int64(start)))
	return stream{*rand.NewPCG(binary.BigEndian.Uint64(sum[:]), binary.BigEndian.Uint64(sum[8:]))}
}

// scale multiplies d by a fraction in [0, 1), given in units of 2⁻⁶⁴.
func scale(d time.Duration, fraction uint64) time.Duration {
	high, _ := bits.Mul64(uint64(d), fraction)
	return time.Duration(high)
}

func (s *stream) between(least, most time.Duration) time.Duration {
	return least + scale(most-least, s.Uint64())
}

// realLatency draws a round trip. A write takes 0.2 s on average, so that with
// its read an update takes about 0.25 s, with a tail to 0.8 s.
func (s *stream) realLatency(req *wire.Request) time.Duration {
	const ms = time.Millisecond
	switch {
	case req.Kind.IsMemory():
		return s.between(10*ms, 30*ms)
	case !req.Op.Writes():
		return s.between(30*ms, 80*ms)
	}
	tail, fraction := 520*ms, s.Uint64()
	for range 9 {
		tail = scale(tail, fraction)
	}
	return s.between(100*ms, 200*ms) + tail
}

// guid draws a version 4 UUID.
func (s *stream) guid() string {
	a, b := s.Uint64(), s.Uint64()
	return fmt.Sprintf("%08x-%04x-4%03x-%04x-%012x", a>>32, a>>16&0xffff, a&0xfff, b>>50|0x8000, b&(1<<48-1))
}
