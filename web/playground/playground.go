// Package playground serves the page on which visitors run scripts, and watch
// keys and quotas change.
//
// The page itself is the same for everybody. Its script opens a websocket, names
// the room that it had before, and from then on sends commands and receives HTML:
// socket.go has the messages, viewer.go the conversation, and update.go what a
// page is yet to be told. Package room runs the scripts, always in the WebAssembly
// guest, and packages view and panel render what came of them. The browser's side
// is in static/, as plain modules that need no build; package editor upgrades
// their textarea.
//
// The same handler serves each room's REST API and operations; access.go has the keys.
package playground

import (
	"context"
	"crypto/rand"
	"embed"
	"fmt"
	"net/http"
	"sync"

	"github.com/a-h/templ"

	"github.com/sandstore/sandstore/examples"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/project"
	"github.com/sandstore/sandstore/web/editor"
	"github.com/sandstore/sandstore/web/loopback"
	"github.com/sandstore/sandstore/web/opencloud"
	webops "github.com/sandstore/sandstore/web/ops"
	"github.com/sandstore/sandstore/web/playground/internal/room"
	"github.com/sandstore/sandstore/web/playground/internal/view"
)

//go:embed static
var static embed.FS

// securityPolicy allows this server's own files and socket, and nothing inline
// but the styles that carry the response's nonce, which are CodeMirror's.
// Its underlines and markers are data: images.
const securityPolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Config describes a playground.
type Config struct {
	Limits Limits
	// Settings resolves the settings for a visitor's scripts, or with none for a
	// new room. It is required.
	Settings func(scripts []sim.Source) (Settings, error)
	// Data, if set, is the main room's data file. The other rooms are kept beside it.
	Data string
	// APIKeys open the main room. Without any, it gets one as the other rooms do.
	APIKeys []opencloud.Key
	// Webhook, if set, is told of each user who is forgotten in the main room.
	Webhook *webops.Webhook
}

// Settings say how scripts ask to be run.
type Settings = room.Settings

// Limits bound what visitors can take of the machine.
type Limits = room.Limits

// DefaultLimits returns the limits that docs/playground.md states.
func DefaultLimits() Limits { return room.DefaultLimits() }

// Server is the playground's http.Handler. It answers only to loopback names.
type Server struct {
	config Config
	house  *room.House
	keys   *opencloud.KeyRing
	rooms  sync.Map // each open *room.Room, by its API
	routes http.Handler
}

// New returns a Server with its main room open. The caller closes it.
func New(config Config) (*Server, error) { return newServer(config, editor.BundleURL()) }

func newServer(config Config, bundle string) (s *Server, err error) {
	s = &Server{config: config, keys: opencloud.NewKeyRing()}
	rooms := room.Config{Limits: config.Limits, Settings: config.Settings, Data: config.Data, Opened: s.opened}
	if config.Webhook != nil {
		rooms.Forgotten = s.forgotten
	}
	if s.house, err = room.NewHouse(rooms); err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", templ.Handler(view.Page(view.Editor{
		Welcome: examples.Welcome(), Recipes: examples.Recipes(), Bundle: bundle, Limits: config.Limits,
	})))
	mux.Handle("/editor/", editor.Handler(config.Limits.SourceBytes))
	mux.Handle("GET /static/editor/{file}", http.FileServerFS(static))
	mux.Handle("GET /static/panel/{file}", http.FileServerFS(static))
	mux.Handle("GET /static/{file}", http.FileServerFS(static))
	mux.HandleFunc("GET /socket", s.serveSocket)
	operations := webops.NewHandler(webops.Config{Find: s.findRoom, Main: operable(s.house.Main()), Webhook: config.Webhook}, mux)
	s.routes = loopback.Guard(opencloud.NewHandler(s.keys, operations))
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header, nonce := w.Header(), rand.Text()
	header.Set("Content-Security-Policy", fmt.Sprintf(securityPolicy, nonce))
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-cache") // another version may serve this address next
	s.routes.ServeHTTP(w, r.WithContext(templ.WithNonce(r.Context(), nonce)))
}

// MainRoom returns the path and query at which a browser enters the main room,
// and that room's first API key. Both are secrets.
func (s *Server) MainRoom() (path, apiKey string) {
	_, keys := s.credentials(s.house.Main())
	return "/?room=" + s.house.Main().ID(), keys[0].Secret
}

// RunProject runs a project in the main room, whose editor then shows it.
func (s *Server) RunProject(p *project.Project, settings Settings) {
	s.house.Main().RunProject(room.NewGame(p, settings))
}

// Warn adds a line to the main room's output.
func (s *Server) Warn(ctx context.Context, text string) error {
	return s.house.Main().Say(ctx, room.Failure, text)
}

// Close shuts every server down and closes the rooms, which ends their sockets.
// The error is for a room that could not be saved.
func (s *Server) Close() error { return s.house.Close() }
