package sim

import (
	"container/heap"

	"github.com/sandstore/sandstore/stores/wire"
)

// entry is something that will happen: a flight's next stage, an action, or else
// a server's wake-up. It lives inside the flight or the server.
type entry struct {
	at     wire.Time
	order  uint64 // breaks ties: first scheduled, first done
	place  int    // in the heap, from 1; 0 when it is not there
	server *Server
	flight *flight
	action func()
}

func (e *entry) before(other *entry) bool {
	return e.at < other.at || e.at == other.at && e.order < other.order
}

// agenda orders entries by time. Those that are due at once, as every request is
// without latency, pass through a plain queue instead of the heap.
type agenda struct {
	later  entryHeap
	due    []*entry
	head   int // of due
	orders uint64
}

// schedule adds e, or moves it. At wire.Never it is taken out.
func (a *agenda) schedule(e *entry, at wire.Time) {
	if e.place > 0 && e.at == at {
		return
	}
	a.orders++
	e.at, e.order = at, a.orders
	switch {
	case at == wire.Never && e.place > 0:
		heap.Remove(&a.later, e.place-1)
	case e.place > 0:
		heap.Fix(&a.later, e.place-1)
	case at != wire.Never:
		heap.Push(&a.later, e)
	}
}

// enqueue adds e for the present instant. It cannot be moved afterwards.
func (a *agenda) enqueue(e *entry, now wire.Time) {
	if len(a.due) == cap(a.due) && a.head >= len(a.due)/2 {
		a.due, a.head = a.due[:copy(a.due, a.due[a.head:])], 0
	}
	a.orders++
	e.at, e.order = now, a.orders
	a.due = append(a.due, e)
}

// first returns the earliest entry, or nil.
func (a *agenda) first() *entry {
	var e *entry
	if a.head < len(a.due) {
		e = a.due[a.head]
	}
	if len(a.later) > 0 && (e == nil || a.later[0].before(e)) {
		e = a.later[0]
	}
	return e
}

// take removes e, which first returned.
func (a *agenda) take(e *entry) {
	if e.place > 0 {
		heap.Pop(&a.later)
	} else if a.head++; a.head == len(a.due) {
		a.due, a.head = a.due[:0], 0
	}
}

type entryHeap []*entry

func (h entryHeap) Len() int           { return len(h) }
func (h entryHeap) Less(i, j int) bool { return h[i].before(h[j]) }

func (h entryHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].place, h[j].place = i+1, j+1
}

func (h *entryHeap) Push(x any) {
	e := x.(*entry)
	*h = append(*h, e)
	e.place = len(*h)
}

func (h *entryHeap) Pop() any {
	last := len(*h) - 1
	e := (*h)[last]
	*h, e.place = (*h)[:last], 0
	return e
}
