// Package editor serves the playground's code editor: CodeMirror's bundle, the
// reference that its completion draws on, and syntax checks.
//
// The TypeScript is in src/. index.ts assembles CodeMirror, tokens.ts reads Luau,
// outline.ts works out scopes and types, and help.ts and problems.ts show what the
// server knows. "make" bundles it into dist/. A binary that was built without the
// bundle lacks only this upgrade, and the page keeps its textarea.
package editor

import (
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"

	"golang.org/x/time/rate"

	"github.com/sandstore/sandstore/sim/language"
	"github.com/sandstore/sandstore/stores/wire"
)

//go:embed all:dist
var dist embed.FS

const (
	bundleFile = "dist/bundle.js"
	bundleURL  = "/editor/bundle.js"

	checksPerSecond = 20 // from all visitors together
)

// BundleURL returns the path of the module that upgrades a textarea, or "" if
// the binary was built without it.
func BundleURL() string {
	if _, err := fs.Stat(dist, bundleFile); err != nil {
		return ""
	}
	return bundleURL
}

// Handler serves the paths under /editor/. It checks sources of up to sourceBytes.
func Handler(sourceBytes int) http.Handler {
	checks := rate.NewLimiter(checksPerSecond, checksPerSecond)
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+bundleURL, func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, dist, bundleFile)
	})
	mux.HandleFunc("GET /editor/reference.json", func(w http.ResponseWriter, _ *http.Request) {
		answer(w, language.Describe())
	})
	mux.HandleFunc("POST /editor/check", func(w http.ResponseWriter, r *http.Request) {
		if !checks.Allow() {
			http.Error(w, "Too many syntax checks; try again in a second.", http.StatusTooManyRequests)
			return
		}
		source, err := io.ReadAll(io.LimitReader(r.Body, int64(sourceBytes)+1))
		switch {
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadRequest)
		case len(source) > sourceBytes:
			http.Error(w, fmt.Sprintf("The file is larger than the playground's limit of %d KB.", sourceBytes/wire.KB), http.StatusRequestEntityTooLarge)
		default:
			answer(w, language.Check(string(source)))
		}
	})
	return mux
}

func answer(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // the page may be gone
}
