// Package playground serves the page on which visitors run scripts, and watch
// keys and quotas change.
//
// The page itself is the same for everybody. Its script opens a websocket, names
// the room that it had before, and from then on sends commands and receives HTML:
// socket.go has that conversation. Package room runs the scripts, always in the
// WebAssembly guest, and package view renders what came of them. The browser's
// side is in static/, as plain modules that need no build; package editor
// upgrades their textarea.
package playground

import (
	"crypto/rand"
	"embed"
	"fmt"
	"net/http"

	"github.com/a-h/templ"

	"github.com/sandstore/sandstore/examples"
	"github.com/sandstore/sandstore/web/editor"
	"github.com/sandstore/sandstore/web/loopback"
	"github.com/sandstore/sandstore/web/playground/internal/room"
	"github.com/sandstore/sandstore/web/playground/internal/view"
)

//go:embed static
var static embed.FS

// securityPolicy allows this server's own files and socket, and nothing inline
// but the styles that carry the response's nonce, which are CodeMirror's.
const securityPolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Config describes a playground: its Limits, and a Plan function that says how a
// script asks to be run. Both are required.
type Config = room.Config

// Limits bound what visitors can take of the machine.
type Limits = room.Limits

// DefaultLimits returns the limits that docs/playground.md states.
func DefaultLimits() Limits { return room.DefaultLimits() }

// Server is the playground's http.Handler. It answers only to loopback names.
type Server struct {
	limits Limits
	house  *room.House
	routes http.Handler
}

// New returns a Server, which the caller closes.
func New(config Config) *Server { return newServer(config, editor.BundleURL()) }

func newServer(config Config, bundle string) *Server {
	s := &Server{limits: config.Limits, house: room.NewHouse(config)}
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", templ.Handler(view.Page(view.Editor{
		Welcome: examples.Welcome(), Recipes: examples.Recipes(), Bundle: bundle, Limits: config.Limits,
	})))
	mux.Handle("/editor/", editor.Handler(config.Limits.SourceBytes))
	mux.Handle("GET /static/editor/{file}", http.FileServerFS(static))
	mux.Handle("GET /static/{file}", http.FileServerFS(static))
	mux.HandleFunc("GET /socket", s.serveSocket)
	s.routes = loopback.Guard(mux)
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header, nonce := w.Header(), rand.Text()
	header.Set("Content-Security-Policy", fmt.Sprintf(securityPolicy, nonce))
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-cache") // another version may serve this address next
	s.routes.ServeHTTP(w, r.WithContext(templ.WithNonce(r.Context(), nonce)))
}

// Close stops every run and closes the rooms, which ends their sockets.
func (s *Server) Close() { s.house.Close() }
