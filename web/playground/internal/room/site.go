package room

import (
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/web/playground/internal/panel"
)

// Site is a room at one instant. It is valid during the call that is given it.
type Site struct {
	*sim.Session
	Recorder *panel.Recorder

	room *Room
}

func (k *keeper) site() Site { return Site{k.session, k.recorder, k.room} }

// Forgot passes on that a user has been erased, once that is durable. Only the
// main room does, so that no visitor can make the server call out.
func (s Site) Forgot(userID int64) {
	r, now := s.room, s.Now()
	tell := r.keeper.house.config.Forgotten
	if tell == nil || !r.IsMain() {
		return
	}
	go func() {
		if r.View(r.ctx, func(Site) {}) == nil {
			_ = r.Say(r.ctx, Note, tell(r.ctx, userID, now)) // the room may have closed
		}
	}()
}
