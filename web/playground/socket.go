package playground

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/playground/internal/room"
	"github.com/sandstore/sandstore/web/playground/internal/view"
)

const (
	// patience is how long a browser may take to join, or to accept a message.
	patience = 30 * time.Second
	// A longer message ends the connection, where a shorter one gets an answer.
	maxMessageBytes = 64 * wire.MB

	// After an update comes a pause, in which the browser draws it and the room's
	// changes pile up into one.
	shortestPause = 20 * time.Millisecond
	pausePerByte  = time.Second / wire.MB
)

// command is a message from the page. The first is a join.
type command struct {
	Do    string      `json:"do"` // join, run, stop or reset
	Room  string      `json:"room"`
	Files []room.File `json:"files"`
	Speed float64     `json:"speed"`
}

// message is one to the page, with one field set. static/connection.js mirrors it.
type message struct {
	Room    string  `json:"room,omitempty"`    // the answer to a join
	Refusal string  `json:"refusal,omitempty"` // why a command was not carried out
	Update  *update `json:"update,omitempty"`
}

// update brings the page from the last update, or from nothing, to the present.
type update struct {
	Running   bool              `json:"running"`
	Fragments map[string]string `json:"fragments"` // the new contents of elements, by id
	Keep      int               `json:"keep"`      // how many of its last lines of output stay
	Lines     string            `json:"lines"`     // and those that follow them
}

// socket is the conversation with one page.
type socket struct {
	conn   *websocket.Conn
	limits *Limits
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxMessageBytes)
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	page := socket{conn, &s.limits}

	visited, leave, err := page.join(ctx, s.house)
	if err != nil {
		_ = page.send(ctx, message{Refusal: err.Error()}) // the page may be gone
		_ = conn.Close(websocket.StatusTryAgainLater, "")
		return
	}
	defer leave()
	go func() {
		defer cancel()
		page.obey(ctx, visited)
	}()
	page.follow(ctx, visited)
}

func (s socket) join(ctx context.Context, house *room.House) (*room.Room, func(), error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	data, err := s.receive(ctx)
	if err != nil {
		return nil, nil, err
	}
	c, err := s.parse(data)
	if err != nil || c.Do != "join" {
		return nil, nil, errors.New("the first command must be a join")
	}
	return house.Enter(c.Room)
}

// obey carries out commands until the connection ends.
func (s socket) obey(ctx context.Context, r *room.Room) {
	for {
		data, err := s.receive(ctx)
		if err != nil {
			return
		}
		if refusal := s.carryOut(data, r); refusal != nil && s.send(ctx, message{Refusal: refusal.Error()}) != nil {
			return
		}
	}
}

func (s socket) carryOut(data []byte, r *room.Room) error {
	c, err := s.parse(data)
	if err != nil {
		return err
	}
	switch c.Do {
	case "run":
		return r.Run(c.Files, c.Speed)
	case "reset":
		return r.Reset()
	case "stop":
		r.Stop()
		return nil
	}
	return fmt.Errorf("unknown command %.40q", c.Do)
}

// follow sends what changes in a room, until the room or the connection ends.
func (s socket) follow(ctx context.Context, r *room.Room) {
	if s.send(ctx, message{Room: r.ID()}) != nil {
		return
	}
	var page shown
	for {
		state := r.State()
		u, bytes := page.advance(state)
		if s.send(ctx, message{Update: u}) != nil {
			return
		}
		time.Sleep(shortestPause + min(time.Duration(bytes)*pausePerByte, time.Second))
		select {
		case <-state.Stale:
		case <-r.Closed():
			return
		case <-ctx.Done():
			return
		}
	}
}

// shown is what a page has been sent.
type shown struct {
	fragments map[string]string
	nextLine  int
}

// advance returns the update that takes the page to state, and its size.
func (p *shown) advance(state *room.State) (u *update, bytes int) {
	all, lines := view.Fragments(state), state.Output.Since(p.nextLine)
	u = &update{
		Running: state.Running, Fragments: maps.Clone(all),
		Keep: len(state.Output.Lines) - len(lines), Lines: view.Lines(lines),
	}
	for id, html := range all {
		if old, sent := p.fragments[id]; sent && old == html {
			delete(u.Fragments, id)
		} else {
			bytes += len(html)
		}
	}
	p.fragments, p.nextLine = all, state.Output.End()
	return u, bytes + len(u.Lines)
}

// commandBytes is enough for the largest files, with every byte escaped.
func (s socket) commandBytes() int {
	return len(`\u0000`)*s.limits.SourceBytes + (s.limits.Files+1)*wire.KB
}

// receive returns the next message, cut off just beyond commandBytes.
func (s socket) receive(ctx context.Context) ([]byte, error) {
	_, reader, err := s.conn.Reader(ctx)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(reader, int64(s.commandBytes())+1))
	if len(data) > s.commandBytes() {
		_, err = io.Copy(io.Discard, reader)
	}
	return data, err
}

func (s socket) parse(data []byte) (c command, err error) {
	if len(data) > s.commandBytes() {
		return c, s.limits.SourceTooLarge()
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, fmt.Errorf("malformed command: %w", err)
	}
	return c, nil
}

func (s socket) send(ctx context.Context, m message) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	w, err := s.conn.Writer(ctx, websocket.MessageText)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false) // it would double the size of markup
	return errors.Join(encoder.Encode(m), w.Close())
}
