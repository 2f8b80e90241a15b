package findings

import (
	"iter"
	"slices"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/stores/wire"
)

// stayAfterLeaving is how long a player's saves may go on.
const stayAfterLeaving = time.Minute

type player struct {
	protocol.Player
	turn         int       // among the server's joins, from 1
	joined, left wire.Time // left is wire.Never while on the server
	returned     bool      // an earlier visit had only just ended
}

func (s *server) join(now wire.Time, p protocol.Player) {
	s.players = slices.DeleteFunc(s.players, func(old player) bool { return old.left < now.Add(-stayAfterLeaving) })
	s.joins++
	s.players = append(s.players, player{p, s.joins, now, wire.Never, s.find(p.UserID) != nil})
}

// find returns the latest visit of a user, or nil.
func (s *server) find(userID int64) *player {
	for i := len(s.players) - 1; i >= 0; i-- {
		if s.players[i].UserID == userID {
			return &s.players[i]
		}
	}
	return nil
}

// arrival returns a player whose id is in key, and who came after that many joins, or nil.
func (s *server) arrival(joins int, key string) *player {
	for _, id := range numbers(key) {
		if p := s.find(id); p != nil && p.turn > joins {
			return p
		}
	}
	return nil
}

// numbers iterates over the runs of digits in text, each with the text before it.
func numbers(text string) iter.Seq2[string, int64] {
	return func(yield func(string, int64) bool) {
		for start := 0; start < len(text); start++ {
			end, n := start, int64(0)
			for ; end < len(text) && isDigit(text[end]); end++ {
				n = n*10 + int64(text[end]-'0')
			}
			if end > start && !yield(text[:start], n) {
				return
			}
			start = end
		}
	}
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// leave reports whether the player was on the server.
func (s *server) leave(now wire.Time, userID int64) bool {
	p := s.find(userID)
	if p == nil || p.left != wire.Never {
		return false
	}
	p.left = now
	return true
}
