package room

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/project"
)

const (
	// MainFile is the name that an example's script gets.
	MainFile = "main.server.luau"
	// FileName is a pattern, for Go and JavaScript alike, that files' names must match.
	FileName = `^\w[\w .-]{0,59}\.luau?$`
	// FileNameHint says the same in words.
	FileNameHint = "up to 60 letters, digits, spaces, dots and dashes, and then .luau"
)

var fileName = regexp.MustCompile(FileName)

// File is one of the editor's tabs.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// CheckFiles says what is wrong with the number, the names or the size of files.
func (l *Limits) CheckFiles(files []File) error {
	if len(files) == 0 || len(files) > l.Files {
		return fmt.Errorf("a run takes 1 to %d files", l.Files)
	}
	size := 0
	for i, file := range files {
		if !fileName.MatchString(file.Name) {
			return fmt.Errorf("%.80q is not a file name, which has %s", file.Name, FileNameHint)
		}
		if slices.ContainsFunc(files[:i], func(f File) bool { return f.Name == file.Name }) {
			return fmt.Errorf("two files are named %s", file.Name)
		}
		size += len(file.Text)
	}
	if size > l.SourceBytes {
		return l.SourceTooLarge()
	}
	return nil
}

// load reads files as "sandstore run" reads a folder of them.
func (l *Limits) load(files []File) (*project.Project, error) {
	if err := l.CheckFiles(files); err != nil {
		return nil, err
	}
	texts := map[string]string{}
	for _, file := range files {
		texts[file.Name] = file.Text
	}
	loaded, err := project.InMemory(texts).Load(".")
	if err == nil && len(loaded.Scripts) == 0 {
		err = errors.New("no file is a server script; end a name with .server.luau")
	}
	return loaded, err
}

// Game is scripts with their settings, ready to run. It is never changed.
type Game struct {
	Settings
	// Files are all that have source, those that start first.
	Files    []File
	warnings []string
	local    bool // it was read from the operator's disk
}

// NewGame prepares a project from the operator's disk.
func NewGame(p *project.Project, s Settings) *Game {
	g := &Game{Settings: s, warnings: p.Warnings, local: true}
	g.Job.Root = p.Root
	seen := map[string]bool{}
	add := func(n *protocol.Node) {
		if n.File != "" && n.Source != "" && !seen[n.File] {
			seen[n.File], g.Files = true, append(g.Files, File{n.File, n.Source})
		}
	}
	for _, script := range p.Scripts {
		add(script)
	}
	p.Root.Walk(add)
	return g
}

// prepare makes a game of a visitor's files.
func (c *Config) prepare(files []File) (*Game, error) {
	p, err := c.Limits.load(files)
	if err != nil {
		return nil, err
	}
	var scripts []sim.Source
	for _, script := range p.Scripts {
		scripts = append(scripts, sim.Source{Name: script.File, Text: script.Source})
	}
	s, err := c.Settings(scripts)
	if err != nil {
		return nil, err
	}
	g := NewGame(p, s)
	g.local = false
	return g, c.Limits.checkSize(s.Job.Servers, s.Job.Players)
}

func (g *Game) has(file string) bool {
	return slices.ContainsFunc(g.Files, func(f File) bool { return f.Name == file })
}
