package sim

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim/faults"
)

// emptyServerLife is how long a server that a teleport started outlives its last player.
const emptyServerLife = 10 * time.Second

// reservation is a reserved server, which starts when someone is sent there.
type reservation struct {
	code, id string
	server   *Server
}

func (s *Session) reserve() *reservation {
	r := &reservation{code: s.chance.guid(), id: s.chance.guid()}
	s.reserved[r.code] = r
	return r
}

func (r *reservation) answer() protocol.Errand {
	if r == nil {
		return protocol.Errand{}
	}
	return protocol.Errand{Name: r.code, Data: r.id}
}

func (s *Session) serveReserve(a *asking) {
	s.after(s.latency(30*time.Millisecond, 80*time.Millisecond), func() { a.answer(s.reserve().answer()) })
}

// serveTeleport answers the call, and then the players leave and are a while on their way.
func (s *Session) serveTeleport(a *asking) {
	s.roundTrip(a, faults.Call{Service: faults.Teleport, Op: faults.TeleportAsync}, func() protocol.Errand {
		var options protocol.TeleportOptions
		err := json.Unmarshal([]byte(a.Data), &options)
		reserved := s.reserved[options.ReservedServerAccessCode]
		switch {
		case options.ShouldReserveServer:
			reserved = s.reserve()
		case options.ReservedServerAccessCode != "" && reserved == nil:
			err = errors.New("the access code is not one that ReserveServerAsync gave")
		case options.ServerInstanceID != "" && s.publicServer(a, options.ServerInstanceID) == nil:
			err = errors.New("no running server of that place has this ServerInstanceId")
		}
		if err != nil {
			return protocol.Errand{Error: "Teleport failed: " + err.Error()}
		}
		s.after(s.latency(200*time.Millisecond, time.Second), func() { s.depart(a, &options, reserved) })
		return reserved.answer()
	})
}

func (s *Session) depart(a *asking, options *protocol.TeleportOptions, reserved *reservation) {
	var party []int64
	for _, userID := range a.Users {
		if a.server.Leave(userID) == nil {
			party = append(party, userID)
		}
	}
	if len(party) == 0 {
		return
	}
	members, _ := json.Marshal(party) // numbers cannot fail
	joinData := fmt.Sprintf(`{"SourceGameId":%d,"SourcePlaceId":%d,"Members":%s`, protocol.GameID, a.server.options.PlaceID, members)
	if options.TeleportData != "" {
		joinData += `,"TeleportData":` + options.TeleportData
	}
	// Even without latency this takes time, or players who are sent back and forth would stop the clock.
	s.after(max(time.Second, s.latency(time.Second, 3*time.Second)), func() {
		if to := s.destination(a, options.ServerInstanceID, reserved); to != nil {
			for _, userID := range party {
				_ = to.Join(Player{UserID: userID, JoinData: joinData + "}"}) // unless they have gone elsewhere meanwhile
			}
		}
	})
}

// publicServer finds the running server of a teleport's place with that JobId or, with none, any other.
func (s *Session) publicServer(a *asking, jobID string) *Server {
	for _, server := range s.servers {
		if server.State() == Running && !server.reserved && server.options.PlaceID == a.Number &&
			(server.jobID == jobID || jobID == "" && server != a.server) {
			return server
		}
	}
	return nil
}

// destination finds a teleport's server, or starts one with the code of the server that it came from.
func (s *Session) destination(a *asking, jobID string, reserved *reservation) *Server {
	if reserved == nil {
		if server := s.publicServer(a, jobID); server != nil {
			return server
		}
		reserved = new(reservation)
	}
	if reserved.server == nil || reserved.server.State() != Running {
		options := a.server.options
		options.PlaceID = a.Number
		server, err := s.start(a.server.root, options, reserved.id)
		if err != nil {
			return nil
		}
		reserved.server, server.transient = server, true
	}
	return reserved.server
}
