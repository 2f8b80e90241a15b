// Package instance holds what all of Roblox's Instances have in common: a name,
// a place in the tree, and events.
//
// A service or a result embeds [Instance], and its class inherits from [Class].
// A [Signal] is an event. Its handlers are deferred, as they are on Roblox.
package instance

import (
	"slices"

	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// Instance is embedded by every Go type whose class inherits from [Class].
type Instance struct {
	object.Base
	node *node
}

// node is an instance's place in the tree. The many that are only the result of a call have none.
type node struct {
	name     string
	parent   *Instance
	children []*Instance
}

// Any is a type that embeds [Instance].
type Any interface{ instance() *Instance }

func (in *Instance) instance() *Instance { return in }

// Class is the superclass of every instance.
var Class = object.Define(object.Class{Name: "Instance", Members: []object.Member{
	object.Property("ClassName", "string", "The name of the instance's class.",
		func(self Any, _ *vm.Thread) vm.Value { return vm.String(self.instance().Class().Name) }),
	object.Writable(object.Property("Name", "string", "The instance's name.",
		func(self Any, _ *vm.Thread) vm.Value { return vm.String(self.instance().Name()) }),
		func(self Any, _ *vm.Thread, value object.Args) { self.instance().SetName(value.String(0)) }),
	object.Property("Parent", "Instance?", "The instance that holds this one.",
		func(self Any, _ *vm.Thread) vm.Value { return valueOf(self.instance().parent()) }),
	object.Method("IsA", "(className: string): boolean", "Whether the instance is of that class, or inherits from it.", isA),
	object.Method("GetFullName", "(): string", "The names of the instance's ancestors and its own, joined by dots.",
		func(self Any, _ *vm.Thread, _ object.Args) vm.Value { return vm.String(self.instance().fullName()) }),
	object.Method("GetChildren", "(): {Instance}", "The instances that this one holds.",
		func(self Any, t *vm.Thread, _ object.Args) vm.Value { return self.instance().Children(t) }),
	object.Method("FindFirstChild", "(name: string, recursive: boolean?): Instance?", "The first child of that name.",
		func(self Any, _ *vm.Thread, args object.Args) vm.Value {
			return valueOf(self.instance().find(args.String(0), object.Optional(args, 1, object.Args.Bool, false)))
		}),
	object.Method("IsDescendantOf", "(ancestor: Instance): boolean", "Whether the instance is somewhere inside another.", isDescendantOf),
}})

func valueOf(in *Instance) vm.Value {
	if in == nil {
		return vm.Nil
	}
	return in.Value()
}

func isA(self Any, _ *vm.Thread, args object.Args) vm.Value {
	name := args.String(0)
	for class := self.instance().Class(); class != nil; class = class.Super {
		if class.Name == name {
			return vm.True
		}
	}
	return vm.Bool(name == "Object")
}

func isDescendantOf(self Any, _ *vm.Thread, args object.Args) vm.Value {
	ancestor, ok := args.At(0).AsObject().(Any)
	if !ok {
		panic(args.CastError(0, "Instance"))
	}
	for in := self.instance().parent(); in != nil; in = in.parent() {
		if in == ancestor.instance() {
			return vm.True
		}
	}
	return vm.False
}

func (in *Instance) place() *node {
	if in.node == nil {
		in.node = &node{name: in.Class().Name}
	}
	return in.node
}

// Name returns the instance's name, which starts as that of its class.
func (in *Instance) Name() string {
	if in.node == nil {
		return in.Class().Name
	}
	return in.node.name
}

// SetName renames the instance.
func (in *Instance) SetName(name string) { in.place().name = name }

func (in *Instance) parent() *Instance {
	if in.node == nil {
		return nil
	}
	return in.node.parent
}

// SetParent moves the instance to the end of a parent's children or, with nil, out of the tree.
func (in *Instance) SetParent(parent *Instance) {
	if old := in.parent(); old != nil {
		i := slices.Index(old.node.children, in)
		old.node.children = slices.Delete(old.node.children, i, i+1)
	}
	if in.place().parent = parent; parent != nil {
		parent.place().children = append(parent.place().children, in)
	}
}

// Children returns a new array of the instance's children.
func (in *Instance) Children(t *vm.Thread) vm.Value {
	return object.List(t, in.place().children, func(child **Instance) vm.Value { return (*child).Value() })
}

// ChildOfClass returns the first child whose class has that name, or nil.
func (in *Instance) ChildOfClass(name string) vm.Value {
	for _, child := range in.place().children {
		if child.Class().Name == name {
			return child.Value()
		}
	}
	return vm.Nil
}

func (in *Instance) find(name string, recursive bool) *Instance {
	for _, child := range in.place().children {
		if child.Name() == name {
			return child
		}
		if recursive {
			if found := child.find(name, true); found != nil {
				return found
			}
		}
	}
	return nil
}

func (in *Instance) fullName() string {
	if parent := in.parent(); parent != nil && parent.Class().Name != "DataModel" {
		return parent.fullName() + "." + in.Name()
	}
	return in.Name()
}

// TypeName is the result of typeof.
func (*Instance) TypeName() string { return "Instance" }

// String is the result of tostring.
func (in *Instance) String() string { return in.Name() }

// Index reads a member, or else finds a child.
func (in *Instance) Index(t *vm.Thread, key vm.Value) vm.Value {
	if value, ok := in.Member(t, key); ok {
		return value
	}
	if child := in.find(key.String(), false); child != nil {
		return child.Value()
	}
	panic(in.noMember(key))
}

// SetIndex writes a property.
func (in *Instance) SetIndex(t *vm.Thread, key, value vm.Value) {
	if !in.SetMember(t, key, value) {
		panic(in.noMember(key))
	}
}

func (in *Instance) noMember(key vm.Value) *vm.Error {
	return object.Errorf(`%s is not a valid member of %s "%s"`, key, in.Class().Name, in.fullName())
}

// New returns an instance of a class that needs no data of its own.
func New(s *vm.State, class *object.Class) *Instance {
	in := new(Instance)
	in.Init(s, class, in)
	return in
}
