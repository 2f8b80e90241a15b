package room

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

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

// load reads files as "sandstore run" reads a folder of them.
func (l *Limits) load(files []File) (*project.Project, error) {
	if len(files) == 0 || len(files) > l.Files {
		return nil, fmt.Errorf("a run takes 1 to %d files", l.Files)
	}
	texts, size := map[string]string{}, 0
	for _, file := range files {
		if !fileName.MatchString(file.Name) {
			return nil, fmt.Errorf("%.80q is not a file name, which has %s", file.Name, FileNameHint)
		}
		if _, twice := texts[file.Name]; twice {
			return nil, fmt.Errorf("two files are named %s", file.Name)
		}
		texts[file.Name] = file.Text
		size += len(file.Text)
	}
	if size > l.SourceBytes {
		return nil, l.SourceTooLarge()
	}
	loaded, err := project.InMemory(texts).Load(".")
	if err == nil && len(loaded.Scripts) == 0 {
		err = errors.New("no file is a server script; end a name with .server.luau")
	}
	return loaded, err
}

// settingsScript returns the first script that starts and has settings, if one has.
func settingsScript(p *project.Project) sim.Source {
	for _, script := range p.Scripts {
		if strings.Contains(script.Source, "sandstore:") {
			return sim.Source{Name: script.File, Text: script.Source}
		}
	}
	return sim.Source{}
}
