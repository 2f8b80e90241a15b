package playground

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/playground/internal/class"
	"github.com/sandstore/sandstore/web/playground/internal/panel"
	"github.com/sandstore/sandstore/web/playground/internal/room"
)

const (
	// patience is how long a browser may take to join, or to accept a message.
	patience = 30 * time.Second
	// A longer message ends the connection, where a shorter one gets an answer.
	maxMessageBytes = 64 * wire.MB
	// maxCommandBytes is enough for the largest value of a key, with its quotes escaped.
	maxCommandBytes = 12 * wire.MB
)

// command is a message from the page. The first is a join. Beside a room's
// commands there are run, stop, reset, check and panel.
type command struct {
	room.Command
	Room   string       `json:"room,omitempty"`
	Action panel.Action `json:"action,omitzero"`
}

// message is one to the page, with one field set, or a refused check's two. static/connection.js mirrors it.
type message struct {
	Room    string                `json:"room,omitempty"`    // the answer to a join
	Refusal string                `json:"refusal,omitempty"` // why a command was not carried out
	Update  *update               `json:"update,omitempty"`
	Panels  map[panel.Name]string `json:"panels,omitempty"`
	Verdict *verdict              `json:"verdict,omitempty"`
	Orders  *class.Orders         `json:"orders,omitempty"`
}

// socket is the connection to one page. Any goroutine may send.
type socket struct{ conn *websocket.Conn }

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxMessageBytes)
	page := socket{conn}

	var at place
	var leave func()
	asked, err := page.join(r.Context())
	if err == nil {
		at, leave, err = s.enter(visitorOf(r), asked)
	}
	if err != nil {
		_ = page.refuse(r.Context(), err) // the page may be gone
		_ = conn.Close(websocket.StatusTryAgainLater, "")
		return
	}
	defer leave()
	newViewer(s, page, at, s.access(at, "http://"+r.Host)).serve(r.Context())
}

// join returns the id of the room that the page asks for.
func (s socket) join(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	data, err := s.receive(ctx)
	if err != nil {
		return "", err
	}
	c, err := parse(data)
	if err != nil || c.Do != "join" {
		return "", errors.New("the first command must be a join")
	}
	return c.Room, nil
}

// receive returns the next message, cut off just beyond maxCommandBytes.
func (s socket) receive(ctx context.Context) ([]byte, error) {
	_, reader, err := s.conn.Reader(ctx)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(reader, maxCommandBytes+1))
	if len(data) > maxCommandBytes {
		_, err = io.Copy(io.Discard, reader)
	}
	return data, err
}

func parse(data []byte) (c command, err error) {
	if len(data) > maxCommandBytes {
		return c, fmt.Errorf("that is more than the %d MB that the page may send at once", maxCommandBytes/wire.MB)
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, fmt.Errorf("malformed command: %w", err)
	}
	return c, nil
}

// refuse tells the page the reason, if there is one.
func (s socket) refuse(ctx context.Context, reason error) error {
	if reason == nil {
		return nil
	}
	return s.send(ctx, message{Refusal: reason.Error()})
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
