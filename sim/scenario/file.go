package scenario

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim/project"
)

// Types declares "@sandstore" for luau-lsp.
//
//go:embed sandstore.luau
var Types string

// File is a scenario, with the games that its tests have started. Each game is
// read once. A File is safe for concurrent use.
type File struct {
	Path   string
	Source string

	loader project.Loader
	root   *protocol.Node

	mu       sync.Mutex
	games    map[string]game
	read     []string
	warnings []string
}

type game struct {
	root *protocol.Node
	err  error
}

// Load reads a scenario and the modules that it requires. With an error it still
// returns a File, whose Files a watcher can wait on.
func Load(loader project.Loader, path string) (*File, error) {
	f := &File{Path: path, loader: loader, games: map[string]game{}, read: []string{path}}
	p, err := f.load(path)
	if err == nil && len(p.Scripts) != 1 {
		err = fmt.Errorf("%s is not one script", path)
	}
	if err == nil {
		f.root, f.Source = p.Root, p.Scripts[0].Source
	}
	return f, err
}

func (f *File) load(paths ...string) (*project.Project, error) {
	p, err := f.loader.Load(paths...)
	f.read, f.warnings = append(f.read, p.Files...), append(f.warnings, p.Warnings...)
	return p, err
}

func (f *File) game(paths []string) (*protocol.Node, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	key := strings.Join(paths, "\x00")
	g, known := f.games[key]
	if !known {
		p, err := f.load(paths...)
		g = game{p.Root, err}
		f.games[key] = g
	}
	return g.root, g.err
}

// Files returns the files and folders that have been read so far, sorted.
func (f *File) Files() []string { return f.sorted(&f.read) }

// Warnings returns what the loader has warned of so far, sorted.
func (f *File) Warnings() []string { return f.sorted(&f.warnings) }

func (f *File) sorted(list *[]string) []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(*list)))
}
