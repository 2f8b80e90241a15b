// Package deadline finds what has expired without looking at what has not.
//
// A [Timer] lives inside the thing that it times, and has at most one slot in
// the [Heap] however often it is set. Putting a deadline off, which every
// rewrite of an item does, costs nothing until the old deadline comes.
package deadline

import "github.com/sandstore/sandstore/stores/wire"

// Timer is one deadline. The zero Timer is not set.
type Timer[T any] struct {
	at    wire.Time
	index int // its slot's index, plus one
	owner *T
}

// At returns the deadline that t was last set to.
func (t *Timer[T]) At() wire.Time { return t.at }

// Heap orders timers. The zero Heap is empty.
type Heap[T any] struct{ slots []slot[T] }

type slot[T any] struct {
	due   wire.Time // no later than the timer's deadline
	timer *Timer[T]
}

const fanOut = 4

// Set makes owner, which holds t, expire at the given time.
func (h *Heap[T]) Set(t *Timer[T], owner *T, at wire.Time) {
	switch {
	case t.index == 0:
		t.owner = owner
		h.slots = append(h.slots, slot[T]{})
		h.place(len(h.slots)-1, slot[T]{at, t})
	case at < t.at && at < h.slots[t.index-1].due:
		h.place(t.index-1, slot[T]{at, t})
	}
	t.at = at
}

// Stop takes t out of the heap, if it is set.
func (h *Heap[T]) Stop(t *Timer[T]) {
	if t.index == 0 {
		return
	}
	i, end := t.index-1, len(h.slots)-1
	last := h.slots[end]
	h.slots[end] = slot[T]{}
	h.slots, t.index = h.slots[:end], 0
	if i < end {
		h.place(i, last)
	}
}

// Pop stops a timer whose deadline is now or earlier and returns its owner, or
// nil if there is none. Timers that are due come in no particular order.
func (h *Heap[T]) Pop(now wire.Time) *T {
	for h.Due(now) {
		t := h.slots[0].timer
		if t.at <= now {
			h.Stop(t)
			return t.owner
		}
		h.place(0, slot[T]{t.at, t})
	}
	return nil
}

// Due reports, cheaply, whether Pop may have work to do.
func (h *Heap[T]) Due(now wire.Time) bool { return len(h.slots) > 0 && h.slots[0].due <= now }

// Next returns the first time at which Due holds, or wire.Never.
func (h *Heap[T]) Next() wire.Time {
	if len(h.slots) == 0 {
		return wire.Never
	}
	return h.slots[0].due
}

// place puts s in the hole at i, and moves it up or down to where it belongs.
func (h *Heap[T]) place(i int, s slot[T]) {
	for i > 0 && s.due < h.slots[(i-1)/fanOut].due {
		i = h.fill(i, (i-1)/fanOut)
	}
	for {
		least, due := i, s.due
		for child := i*fanOut + 1; child <= i*fanOut+fanOut && child < len(h.slots); child++ {
			if h.slots[child].due < due {
				least, due = child, h.slots[child].due
			}
		}
		if least == i {
			break
		}
		i = h.fill(i, least)
	}
	h.slots[i], s.timer.index = s, i+1
}

// fill moves a slot into the hole, and returns the hole that it leaves.
func (h *Heap[T]) fill(hole, from int) int {
	h.slots[hole] = h.slots[from]
	h.slots[hole].timer.index = hole + 1
	return from
}
