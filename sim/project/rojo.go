package project

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// project returns the tree of a project file, or nil if it has none. The outer
// rules are nil for a project that the user named: only its $paths may add to
// what can be read, not those of a package inside it.
func (l *loader) project(path, name string, outer *rules) (*node, error) {
	leave, err := l.enter(path)
	if err != nil {
		return nil, err
	}
	defer leave()
	root, err := l.readJSON(path)
	if err != nil {
		return nil, err
	}
	p := projectReader{loader: l, dir: filepath.Dir(path), trusted: outer == nil}
	p.readRules(root, outer)
	tree := root.get("tree")
	if !tree.present() {
		root.fail(`a project file needs a "tree"`)
	}
	if p.trusted {
		p.allow(p.dir)
		p.allowPaths(tree)
	}
	tree.key = cmp.Or(root.get("name").text(), name)
	n := p.instance(tree, "")
	return n, root.doc.err
}

type projectReader struct {
	*loader
	dir     string
	trusted bool
	rules   rules
}

func (p *projectReader) readRules(root value, outer *rules) {
	readGlob := func(v value) glob {
		g, valid := newGlob(p.dir, v.text())
		if !valid {
			v.fail("%q is not a valid pattern with at most %d of ** and {}", v.text(), maxGlobChoices)
		}
		return g
	}
	if outer != nil {
		p.rules.ignore = slices.Clone(outer.ignore)
	}
	for _, pattern := range root.get("globIgnorePaths").elements() {
		p.rules.ignore = append(p.rules.ignore, readGlob(pattern))
	}
	for _, rule := range root.get("syncRules").elements() {
		p.rules.sync = append(p.rules.sync, syncRule{
			readGlob(rule.get("pattern")), readGlob(rule.get("exclude")),
			kind(rule.get("use").text()), rule.get("suffix").text(),
		})
	}
	legacy := root.get("emitLegacyScripts")
	p.rules.runContext = legacy.present() && !legacy.bool()
}

// pathOf returns what a $path names, and whether it may be missing.
func (p *projectReader) pathOf(v value) (path string, optional bool) {
	if optional = v.kind() == '{'; optional {
		if v = v.get("optional"); !v.present() {
			v.fail(`$path must be a string or {"optional": a string}`)
		}
	}
	return join(p.dir, strings.ReplaceAll(v.text(), `\`, "/")), optional
}

// allowPaths adds every $path to the project before any is read, so that a link
// from one into another holds whatever their order.
func (p *projectReader) allowPaths(v value) {
	for _, member := range v.members() {
		if member.key == "$path" && member.present() {
			path, _ := p.pathOf(member)
			if target, err := p.real(path); err == nil {
				p.allow(target)
			}
		} else if !strings.HasPrefix(member.key, "$") {
			p.allowPaths(member)
		}
	}
}

// instance returns the node that v describes, or nil. Faults go to v's document.
func (p *projectReader) instance(v value, parentClass string) *node {
	if err := p.count(p.dir, 1); err != nil {
		v.fail("%w", err)
	}
	declared, path := v.get("$className").text(), v.get("$path")
	if v.doc.err != nil {
		return nil
	}
	class := cmp.Or(declared, inferClass(v.key, parentClass))
	children := slices.DeleteFunc(v.members(), func(m value) bool { return strings.HasPrefix(m.key, "$") })
	var n *node
	if path.present() {
		n = p.fromPath(path)
	}
	switch {
	case n != nil && declared != "" && n.Class != "Folder" && n.Class != declared:
		v.fail("%s has the $className %s, but its $path is a %s and not a folder", v.key, declared, n.Class)
	case n != nil:
		n.Name, n.Class = v.key, folderOr(n.Class, class)
	case class != "":
		n = newNode(v.key, class, &p.rules)
	case path.present() && (len(children) == 0 || path.kind() == '{'):
		return nil
	case path.present(): // a skipped model keeps the children that the project adds
		n = newNode(v.key, "Folder", &p.rules)
	case parentClass == "DataModel": // only a service can stand here without a class
		n = newNode(v.key, v.key, &p.rules)
	default:
		v.fail("%s needs a $className or a $path", v.key)
		return nil
	}
	for _, member := range children {
		if child := p.instance(member, n.Class); child != nil {
			n.add(child)
		}
	}
	n.set(v.get("$properties"), v.get("$attributes"))
	return n
}

// fromPath loads all that a $path names.
func (p *projectReader) fromPath(v value) *node {
	path, optional := p.pathOf(v)
	if _, err := p.stat(path); errors.Is(err, fs.ErrNotExist) && (p.trusted || optional || p.inside(path)) {
		if !optional {
			hint := ""
			if strings.HasSuffix(path, "Packages") {
				hint = "; run `wally install`"
			}
			v.fail("$path %s does not exist%s", p.show(path), hint)
		}
		return nil
	}
	if v.doc.err != nil {
		return nil
	}
	if kind, _ := p.rules.classify(path); kind == ignored && !p.isDir(path) {
		p.skipped = append(p.skipped, p.show(path))
	}
	_, err := p.confine(path)
	var n *node
	if err != nil {
		v.fail("$path %w", err)
		return nil
	}
	if n, err = p.entry(path, fs.ModeSymlink, &p.rules); n != nil && err == nil {
		err = p.fill(n)
	}
	if err != nil {
		v.doc.err = err
		return nil
	}
	return n
}

// modelFile returns the tree of a .model.json file, or nil if that is empty.
func (l *loader) modelFile(path, text, name string, r *rules) (*node, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	root, err := parseJSON(l.show(path), text)
	if err != nil {
		return nil, err
	}
	var model func(v value, name string) *node
	model = func(v value, name string) *node {
		class := v.get("className", "ClassName").text()
		if class == "" {
			v.fail("an instance of a model needs a className")
		}
		if err := l.count(path, 1); err != nil {
			v.doc.err = err
		}
		n := newNode(cmp.Or(name, class), class, r)
		n.set(v.get("properties", "Properties"), v.get("attributes", "Attributes"))
		for _, child := range v.get("children", "Children").elements() {
			if v.doc.err == nil {
				n.add(model(child, child.get("name", "Name").text()))
			}
		}
		return n
	}
	n := model(root, name)
	return n, root.doc.err
}
