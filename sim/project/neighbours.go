package project

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// endings are what may follow an Instance's name in the name of its file.
var endings = []string{".luau", ".lua", "", ".json", ".jsonc", ".toml", ".txt", ".model.json", ".model.jsonc"}

// locate returns the file or folder of the Instance whose path, without an
// ending, is stem, or "". It is an error if Luau would not know which to require.
func (l *loader) locate(stem string) (path string, err error) {
	if err := l.count(stem, 1); err != nil {
		return "", err
	}
	var modules, others []string
	for i, ending := range endings {
		switch info, err := l.stat(stem + ending); {
		case err != nil || info.IsDir() != (ending == ""):
		case i < 2 || info.IsDir() && l.find(stem, initFiles[:2]...) != "":
			modules = append(modules, stem+ending)
		default:
			others = append(others, stem+ending)
		}
	}
	if len(modules) > 1 {
		err = fmt.Errorf("it is ambiguous: there are both %s and %s", l.show(modules[0]), l.show(modules[1]))
	}
	return append(append(modules, others...), "")[0], err
}

// child returns the child of parent that has name, looking in dir if it is not
// loaded yet. It returns nil if there is none.
func (l *loader) child(parent *node, dir, name string) (*node, error) {
	if n := parent.named[name]; n != nil || dir == "" || !parent.rules.loose || parent.complete && dir == parent.dir {
		return n, nil
	}
	if !filepath.IsLocal(name) || name == "." || name == "init" || strings.ContainsAny(name, `/\`) {
		return nil, nil
	}
	stem := filepath.Join(dir, name)
	if l.missing[stem] || !l.inside(dir) {
		return nil, nil
	}
	path, err := l.locate(stem)
	if path == "" { // ambiguity is no error here: of two Instances alike, the first is found
		l.missing[stem] = true
		return nil, err
	}
	return l.mount(parent, path, fs.ModeSymlink)
}

// fillModules loads the Luau modules that stand directly in n's folder.
func (l *loader) fillModules(n *node) error {
	if n.complete || l.listed[n] || !l.inside(n.dir) {
		return nil
	}
	l.listed[n] = true
	entries, err := l.list(n.dir)
	for _, e := range entries {
		path := filepath.Join(n.dir, e.Name())
		kind, _ := n.rules.classify(path)
		isModule := kind == moduleScript && !slices.Contains(initFiles, e.Name()) || e.IsDir() && l.find(path, initFiles[:2]...) != ""
		if err == nil && isModule && !n.rules.ignores(path) && !l.started[path] {
			_, err = l.mount(n, path, e.Type())
		}
	}
	return err
}

// place returns the node whose children are the files of dir, a real path in the
// project. Folders that have no better place are mirrored in ServerStorage.
func (l *loader) place(dir string) (*node, error) {
	if n := l.nodes[dir]; n != nil {
		return n, nil
	}
	parent, err := l.above(dir)
	if err != nil {
		return nil, err
	}
	if l.find(dir, defaultProjects...) == "" {
		if n, err := l.mount(parent, dir, fs.ModeDir); err != nil || n != nil && n.dir == dir {
			return n, err
		}
	}
	n := parent.add(newNode(filepath.Base(dir), "Folder", looseRules))
	n.dir, l.nodes[dir] = dir, n
	return n, nil
}

// above returns the parent for the node of path.
func (l *loader) above(path string) (*node, error) {
	if dir := filepath.Dir(path); dir != path && (l.nodes[dir] != nil || l.inside(dir)) {
		return l.place(dir)
	}
	return l.service("ServerStorage"), nil
}

// settle makes dir ServerScriptService, and the folder above it the DataModel,
// unless another folder has that place.
func (l *loader) settle(dir string) {
	if l.scripts.dir != "" {
		return
	}
	l.scripts.dir, l.nodes[dir] = dir, l.scripts
	if parent := filepath.Dir(dir); l.inside(parent) && l.nodes[parent] == nil && l.find(parent, initFiles...) == "" {
		l.game.dir, l.nodes[parent] = parent, l.game
	}
}
