package datastore

import (
	"sync"

	"github.com/klauspost/compress/zstd"
)

// Compression costs far more than a write, so a write only notes that its key
// has changed, and the key is compressed when somebody asks for a size.

// smallValue is the length below which a value is stored as it is.
const smallValue = 64

var encoder = sync.OnceValue(func() *zstd.Encoder {
	e, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false), zstd.WithLowerEncoderMem(true))
	if err != nil {
		panic(err) // the options are constants
	}
	return e
})

// Bytes returns the compressed size of the latest version of every key, in
// stores that are marked for deletion too.
func (e *Engine) Bytes() int {
	total := 0
	for s := range e.stores.All() {
		total += s.measure()
	}
	return total
}

func (s *store) measure() int {
	var raw, packed []byte
	for _, k := range s.unmeasured {
		size := len(k.latest.value)
		if size >= smallValue {
			raw = append(raw[:0], k.latest.value...)
			packed = encoder().EncodeAll(raw, packed[:0])
			size = min(size, len(packed))
		}
		s.bytes += size - k.bytes
		k.bytes, k.unmeasured = size, 0
	}
	s.unmeasured = nil
	return s.bytes
}

func (s *store) resized(k *key) {
	if k.unmeasured == 0 {
		s.unmeasured = append(s.unmeasured, k)
		k.unmeasured = len(s.unmeasured)
	}
}

func (s *store) forgetSize(k *key) {
	s.bytes -= k.bytes
	if k.unmeasured != 0 {
		end := len(s.unmeasured) - 1
		last := s.unmeasured[end]
		s.unmeasured[k.unmeasured-1], last.unmeasured = last, k.unmeasured
		s.unmeasured[end] = nil
		s.unmeasured = s.unmeasured[:end]
	}
}
