package deadline

import (
	"math/rand/v2"
	"testing"

	"github.com/sandstore/sandstore/stores/wire"
)

func TestHeapPopsExactlyWhatIsDue(t *testing.T) {
	type thing struct{ timer Timer[thing] }
	var heap Heap[thing]
	things, due := make([]thing, 200), map[*thing]wire.Time{}
	random := rand.New(rand.NewPCG(1, 1))
	for now := range wire.Time(10_000) {
		if it := &things[random.IntN(len(things))]; random.IntN(5) == 0 {
			heap.Stop(&it.timer)
			delete(due, it)
		} else {
			due[it] = now + wire.Time(random.IntN(500))
			heap.Set(&it.timer, it, due[it])
		}
		for it := heap.Pop(now); it != nil; it = heap.Pop(now) {
			if at, set := due[it]; !set || at != now {
				t.Fatalf("at %d, popped a timer for %d (set: %v)", now, at, set)
			}
			delete(due, it)
		}
		for _, at := range due {
			if at <= now {
				t.Fatalf("at %d, a timer for %d is left", now, at)
			}
		}
		if len(heap.slots) != len(due) {
			t.Fatalf("%d slots for %d timers", len(heap.slots), len(due))
		}
	}
}
