package findings

// recentEntries is how many of the latest entries a recent table is sure to hold.
// It never holds more than twice that.
const recentEntries = 1 << 16

// recent is a table, keyed by a hash, that forgets what has long been unused.
type recent[V any] struct{ young, old map[uint64]*V }

func (r *recent[V]) get(hash uint64) *V {
	v := r.young[hash]
	if v == nil {
		if v = r.old[hash]; v != nil {
			r.put(hash, v)
		}
	}
	return v
}

func (r *recent[V]) put(hash uint64, v *V) {
	if r.young == nil || len(r.young) == recentEntries {
		r.old, r.young = r.young, map[uint64]*V{}
	}
	r.young[hash] = v
}
