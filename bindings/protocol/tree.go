package protocol

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sandstore/sandstore/stores/wire"
)

// Node is an Instance that a server starts with. The root is the DataModel, and
// its children are services, or ordinary instances where Class says so.
type Node struct {
	ID    int // the place in a depth-first walk, from 1; what a Link points to
	Name  string
	Class string

	// File names the source in errors and events. Source is UTF-8 with \n line
	// ends; a JSON or TOML module holds Luau that returns its data.
	File   string
	Source string
	Links  []Link
	// Start is a Script's turn to start, from 1, or 0 if it does not start.
	Start      int
	Disabled   bool   // the opposite of Enabled
	RunContext string // the name of an Enum.RunContext item; "" is Legacy

	Properties []Property // all the others, such as Value
	Attributes []Property
	Tags       []string
	Children   []*Node
}

// Code reads or writes n and its descendants.
func (n *Node) Code(c *wire.Codec) {
	c.Int(&n.ID)
	c.String(&n.Name)
	c.String(&n.Class)
	c.String(&n.File)
	c.String(&n.Source)
	wire.Slice(c, &n.Links, (*Link).Code)
	c.Int(&n.Start)
	c.Bool(&n.Disabled)
	c.String(&n.RunContext)
	wire.Slice(c, &n.Properties, (*Property).Code)
	wire.Slice(c, &n.Attributes, (*Property).Code)
	wire.Slice(c, &n.Tags, func(tag *string, c *wire.Codec) { c.String(tag) })
	wire.Slice(c, &n.Children, func(child **Node, c *wire.Codec) { fresh(c, child).Code(c) })
}

// Walk visits n and then its descendants, depth first.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, child := range n.Children {
		child.Walk(visit)
	}
}

// PropertyType says which field of a Property holds its value.
type PropertyType uint8

// The types of properties and attributes.
const (
	BoolProperty     PropertyType = iota // Bool
	StringProperty                       // Text, which may be the name of an enum's item
	NumberProperty                       // Numbers[0]
	Vector3Property                      // Numbers: X, Y, Z
	Color3Property                       // Numbers: R, G, B from 0 to 1
	CFrameProperty                       // Numbers: the 12 arguments of CFrame.new
	numPropertyTypes = iota
)

// Property is a named value: a property or an attribute.
type Property struct {
	Name    string
	Type    PropertyType
	Bool    bool
	Text    string
	Numbers []float64
}

// Code reads or writes p.
func (p *Property) Code(c *wire.Codec) {
	c.String(&p.Name)
	wire.Enum(c, &p.Type, numPropertyTypes)
	c.Bool(&p.Bool)
	c.String(&p.Text)
	wire.Slice(c, &p.Numbers, func(x *float64, c *wire.Codec) { c.Float(x) })
}

// Link says where a require path in a script leads, when that depends on files:
// an alias of a .luaurc, or a relative path outside a Rojo project. It also
// holds for longer paths that go on from Path with a slash.
type Link struct {
	Path    string
	Target  int    // a Node's ID
	Refusal string // why there is no Target
}

// Code reads or writes l.
func (l *Link) Code(c *wire.Codec) {
	c.String(&l.Path)
	c.Int(&l.Target)
	c.String(&l.Refusal)
}

// Hierarchy is a server's Instances as they are now. The zero T is no Instance.
type Hierarchy[T comparable] interface {
	Game() T
	// Loaded returns the Instance that was made from the Node with this ID.
	Loaded(id int) T
	Parent(of T) T
	Child(of T, name string) T
	FullName(of T) string
}

// Resolve finds the Instance that require(path) means in script, whose Node has
// the given links. The caller checks that it is a ModuleScript.
//
// An init file is its folder's Instance, so there "./" is beside the folder and
// "@self/" is inside it.
func Resolve[T comparable](h Hierarchy[T], script T, links []Link, path string) (T, error) {
	var none T
	at, rest, err := firstStep(h, script, links, strings.ReplaceAll(path, `\`, "/"))
	for name := range strings.SplitSeq(rest, "/") {
		if err != nil || at == none {
			break
		}
		switch from := at; name {
		case "", ".":
		case "..":
			at = h.Parent(from)
		default:
			if at = h.Child(from, name); at == none {
				err = fmt.Errorf("%s has no child %q", h.FullName(from), name)
				if strings.HasSuffix(name, ".luau") || strings.HasSuffix(name, ".lua") || strings.HasSuffix(name, ".json") {
					err = fmt.Errorf("%w; leave out the file extension", err)
				} else if rest, ok := strings.CutPrefix(path, "./"); ok && h.Child(script, name) != none {
					err = fmt.Errorf(`%w; in an init file, the folder's own files are under "@self/%s"`, err, rest)
				}
			}
		}
	}
	if err == nil && at == none {
		err = errors.New("the path leads out of the project")
	}
	if err != nil {
		return none, fmt.Errorf("error requiring module %q: %w", path, err)
	}
	return at, nil
}

// firstStep returns the Instance that the start of path names, and the rest.
func firstStep[T comparable](h Hierarchy[T], script T, links []Link, path string) (at T, rest string, err error) {
	var longest Link
	for _, link := range links {
		after, found := strings.CutPrefix(path, link.Path)
		if found && (after == "" || after[0] == '/') && len(link.Path) > len(longest.Path) {
			longest = link
		}
	}
	first, rest, _ := strings.Cut(path, "/")
	switch {
	case longest.Refusal != "":
		return at, "", errors.New(longest.Refusal)
	case longest.Target != 0:
		return h.Loaded(longest.Target), path[len(longest.Path):], nil
	case first == "." || first == "..":
		return script, "../" + path, nil
	case strings.EqualFold(first, "@self"):
		return script, rest, nil
	case strings.EqualFold(first, "@game"):
		return h.Game(), rest, nil
	case strings.HasPrefix(first, "@"):
		return at, "", fmt.Errorf("%s is not a valid alias", first)
	}
	return at, "", errors.New("require path must start with a valid prefix: ./, ../, or @")
}
