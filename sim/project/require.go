package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// link is a protocol.Link before the nodes have their IDs.
type link struct {
	path    string
	target  *node
	refusal string
}

// maxPathLength is the longest string that is taken for a require path.
const maxPathLength = 1024

// followPath loads what a string would name if it were given to require, and
// links the script to it. Of a string that goes on, it follows the folder.
func (f *follower) followPath(t token) error {
	path := strings.ReplaceAll(t.text, `\`, "/")
	if t.kind == opening {
		path = path[:strings.LastIndexByte(path, '/')+1]
	}
	isFolder := strings.HasSuffix(path, "/")
	if path = strings.TrimRight(path, "/"); len(path) > maxPathLength {
		return nil
	}
	var target *node
	var err error
	switch first, rest, _ := strings.Cut(path, "/"); {
	case strings.EqualFold(first, "@self"):
		target, err = f.descend(f.script, rest)
	case strings.EqualFold(first, "@game"):
		target, err = f.descend(f.game, rest)
	case strings.HasPrefix(first, "@"), f.script.rules.loose && (first == "." || first == "..") && (isFolder || rest != ""):
		if target, err = f.onDisk(path, isFolder); err != nil && !isLimit(err) {
			f.script.links = append(f.script.links, link{path: path, refusal: err.Error()})
			return nil
		} else if target != nil {
			f.script.links = append(f.script.links, link{path: path, target: target})
		}
	}
	if err != nil || target == nil {
		return err
	}
	if f.use(target); isFolder {
		return f.open(target)
	}
	return nil
}

// descend follows a path through the tree.
func (f *follower) descend(at *node, path string) (_ *node, err error) {
	for name := range strings.SplitSeq(path, "/") {
		switch {
		case at == nil || err != nil:
			return nil, err
		case name == "..":
			at = at.parent
		case name != "" && name != ".":
			at, err = f.step(at, name)
		}
	}
	return at, err
}

// onDisk follows a path through the files. It returns nil for a relative path
// that leads to none, since an Instance may yet have that name.
func (f *follower) onDisk(path string, isFolder bool) (*node, error) {
	dir := filepath.Dir(f.script.path)
	if slices.Contains(initFiles, filepath.Base(f.script.path)) {
		dir = filepath.Dir(dir) // an init file stands for its folder
	}
	stem, err := f.expand(dir, path, 0)
	if err != nil || stem == "" {
		return nil, err
	}
	found := stem
	if !isFolder {
		found, err = f.locate(stem)
	}
	if found == "" && path[0] == '@' && f.find(filepath.Dir(stem), filepath.Base(stem)) != "" && !strings.Contains(path, "/") {
		found = stem // an alias may name a file with its extension
	}
	switch {
	case !f.inside(stem) && !f.inside(found):
		return nil, f.outside(stem)
	case err != nil:
		return nil, err
	case found == "" && path[0] == '@':
		return nil, fmt.Errorf("there is no module at %s", f.show(stem))
	case found == "" || isFolder && !f.isDir(found):
		return nil, nil
	}
	if found, err = f.confine(found); err != nil {
		return nil, err
	}
	if n := f.nodes[found]; n != nil {
		return n, nil
	}
	if f.isDir(found) && (isFolder || f.find(found, initFiles...) != "") {
		return f.place(found)
	}
	parent, err := f.above(found)
	if err != nil {
		return nil, err
	}
	return f.mount(parent, found, fs.ModeSymlink)
}

// expand returns the absolute path that a require path means in dir, or "" if it
// starts with an alias that no .luaurc there or above defines.
func (l *loader) expand(dir, path string, depth int) (string, error) {
	first, rest, _ := strings.Cut(path, "/")
	name, isAlias := strings.CutPrefix(first, "@")
	switch {
	case first == "~":
		return "", errors.New("an alias may not lead to the home folder, which is outside the project")
	case !isAlias:
		return join(dir, path), nil
	case depth > maxDepth:
		return "", fmt.Errorf("the alias %s is defined by itself", first)
	}
	for at := range upwards(dir) {
		aliases := l.aliasesIn(at)
		if aliases.err != nil {
			return "", aliases.err
		}
		if to, ok := aliases.paths[strings.ToLower(name)]; ok {
			base, err := l.expand(at, strings.ReplaceAll(to, `\`, "/"), depth+1)
			if base == "" {
				return "", err
			}
			return filepath.Join(base, rest), nil
		}
	}
	return "", nil
}

// aliases are what one folder's .luaurc defines, by lower-case name.
type aliases struct {
	paths map[string]string
	err   error
}

func (l *loader) aliasesIn(dir string) aliases {
	a, known := l.aliases[dir]
	if known {
		return a
	}
	if path := l.find(dir, ".luaurc"); path != "" {
		var config value
		if config, a.err = l.readJSON(path); a.err == nil {
			a.paths = map[string]string{}
			for _, alias := range config.get("aliases").members() {
				a.paths[strings.ToLower(alias.key)] = alias.text()
			}
			a.err = config.doc.err
		}
	}
	l.aliases[dir] = a
	return a
}
