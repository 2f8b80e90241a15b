package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
)

// Player is a user on a server. An empty Name becomes "Player" and the id.
type Player = protocol.Player

// user is what the platform knows of one, on a server or not.
type user struct {
	name     string
	server   *Server
	receipts []*receipt // that have not been granted
	owned    []item
	prompted bool // looks at a prompt, and so sees no other
}

func (s *Session) user(id int64) *user {
	u := s.users[id]
	if u == nil {
		u = &user{name: "Player" + strconv.FormatInt(id, 10)}
		s.users[id] = u
	}
	return u
}

// ServerOf returns the server that a user is on, or nil.
func (s *Session) ServerOf(userID int64) *Server {
	if u := s.users[userID]; u != nil {
		return u.server
	}
	return nil
}

// Players returns those on the server, in the order of their joining.
func (server *Server) Players() []Player { return slices.Clone(server.players) }

// Join brings a player to the server. No user can be on two at once.
func (server *Server) Join(player Player) error {
	s := server.session
	if server.State() != Running {
		return server.stateError()
	}
	if other := s.ServerOf(player.UserID); other != nil {
		return fmt.Errorf("user %d is already on server %d, and has to leave or move first", player.UserID, other.id)
	}
	u := s.user(player.UserID)
	player.Name = cmp.Or(player.Name, u.name)
	u.name, u.server, server.players = player.Name, server, append(server.players, player)
	s.addUsers(1)
	s.emitPlayer(PlayerJoined, server, player)
	server.tell(protocol.Delivery{Kind: protocol.Join, Player: player})
	if len(u.receipts) > 0 {
		s.after(s.latency(30*time.Millisecond, 300*time.Millisecond), func() { s.offerReceipts(u) })
	}
	return nil
}

// Leave takes a player off the server.
func (server *Server) Leave(userID int64) error {
	s := server.session
	if s.ServerOf(userID) != server {
		return fmt.Errorf("user %d is not on server %d", userID, server.id)
	}
	player := s.unseat(userID)
	s.emitPlayer(PlayerLeft, server, player)
	server.tell(protocol.Delivery{Kind: protocol.Leave, Player: player})
	return nil
}

// Move takes a player off one server and, in the same instant, brings them to another.
func (s *Session) Move(userID int64, to *Server) error {
	from := s.ServerOf(userID)
	switch {
	case from == nil:
		return fmt.Errorf("user %d is not on any server", userID)
	case to.State() != Running:
		return to.stateError()
	}
	if err := from.Leave(userID); err != nil {
		return err
	}
	return to.Join(Player{UserID: userID})
}

// unseat takes note that a user, who was on a server, has gone.
func (s *Session) unseat(userID int64) Player {
	u := s.users[userID]
	server := u.server
	at := slices.IndexFunc(server.players, func(p Player) bool { return p.UserID == userID })
	player := server.players[at]
	u.server, server.players = nil, slices.Delete(server.players, at, at+1)
	s.addUsers(-1)
	if server.transient && len(server.players) == 0 {
		s.after(emptyServerLife, func() {
			if len(server.players) == 0 {
				server.Shutdown()
			}
		})
	}
	return player
}

// empty takes note that all of a server's players have gone. They count for the
// quotas until it has closed, so that their saves have room.
func (s *Session) empty(server *Server) {
	for _, player := range server.players {
		s.users[player.UserID].server = nil
		s.emitPlayer(PlayerLeft, server, player)
	}
	server.departed += len(server.players)
	server.players = nil
}

// addUsers changes the count that the quotas grow with.
func (s *Session) addUsers(n int) {
	s.online += n
	if !s.closing { // the summary shows the quotas as they were in play
		s.setUsers(s.online, len(s.users))
	}
}

func (s *Session) emitPlayer(kind EventKind, server *Server, player Player) {
	e := s.begin(kind, server.id)
	e.Player = player
	s.emit(e)
}
