package sandbox

// linearMemory is a guest's memory. It refuses to grow beyond its limit, and
// remembers having refused, which is how a crash is known to be for lack of it.
type linearMemory struct {
	bytes     []byte
	limit     int64
	exhausted bool
}

func newLinearMemory(limit int64) (*linearMemory, error) {
	bytes, err := reserve(int(limit))
	return &linearMemory{bytes: bytes[:0], limit: limit}, err
}

// Reallocate implements wazero's LinearMemory.
func (m *linearMemory) Reallocate(size uint64) []byte {
	if size > uint64(m.limit) {
		m.exhausted = true
		return nil
	}
	if size > uint64(cap(m.bytes)) {
		// Only where nothing was reserved. Doubling keeps the copying linear.
		m.bytes = append(make([]byte, 0, min(2*size, uint64(m.limit))), m.bytes...)
	}
	m.bytes = m.bytes[:size]
	return m.bytes
}

// Free implements wazero's LinearMemory.
func (m *linearMemory) Free() {
	if m.bytes != nil {
		release(m.bytes[:cap(m.bytes)])
		m.bytes = nil
	}
}
