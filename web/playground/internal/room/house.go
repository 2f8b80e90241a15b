package room

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/sandstore/sandstore/runtime/sandbox"
)

// readyGuests is how many sandboxes wait for a run.
const readyGuests = 2

// House holds the rooms. It is safe for concurrent use.
type House struct {
	config Config
	guests *sandbox.Pool
	ctx    context.Context // every room's descends from it
	cancel context.CancelFunc
	open   sync.WaitGroup // the rooms' goroutines

	mu    sync.Mutex
	rooms map[string]*tenancy
}

// tenancy is what the House knows of a room.
type tenancy struct {
	room     *Room
	close    context.CancelFunc
	watchers int
	eviction *time.Timer // nil while it is watched
}

// NewHouse returns an empty House, which the caller closes.
func NewHouse(config Config) *House {
	h := &House{config: config, guests: sandbox.NewPool(readyGuests, config.Limits.GuestBytes), rooms: map[string]*tenancy{}}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	return h
}

// Enter returns the room that has the id, or else a new room with an id of its
// own. The room stays open at least until leave is called.
func (h *House) Enter(id string) (room *Room, leave func(), err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	limits := &h.config.Limits
	t := h.rooms[id]
	switch {
	case h.ctx.Err() != nil:
		return nil, nil, errors.New("the playground is shutting down")
	case t == nil && len(h.rooms) >= limits.Rooms:
		return nil, nil, fmt.Errorf("all %d rooms of the playground are in use", limits.Rooms)
	case t == nil:
		t = h.openRoom()
	case t.watchers >= limits.Watchers:
		return nil, nil, fmt.Errorf("this room is already open in %d tabs", limits.Watchers)
	}
	t.watchers++
	if t.eviction != nil {
		t.eviction.Stop()
		t.eviction = nil
	}
	return t.room, func() { h.leave(t) }, nil
}

func (h *House) openRoom() *tenancy {
	ctx, cancel := context.WithCancel(h.ctx)
	t := &tenancy{room: newRoom(ctx, rand.Text(), &h.config, h.guests), close: cancel}
	h.rooms[t.room.id] = t
	h.open.Go(t.room.serve)
	return t
}

func (h *House) leave(t *tenancy) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if t.watchers--; t.watchers > 0 {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(h.config.Limits.Idle, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if t.eviction == timer { // nobody came in while this waited for the lock
			delete(h.rooms, t.room.id)
			t.close()
		}
	})
	t.eviction = timer
}

// Close stops every run, and waits for the rooms to close.
func (h *House) Close() {
	h.mu.Lock()
	h.cancel()
	h.mu.Unlock()
	h.open.Wait()
	h.guests.Close()
}
