package instance

import (
	"slices"
	"strings"

	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

const maxAttributeName = 100

var attributeTypes = []string{
	"nil", "string", "boolean", "number", "UDim", "UDim2", "BrickColor", "Color3", "Vector2", "Vector3", "CFrame",
	"NumberSequence", "ColorSequence", "NumberRange", "Rect", "EnumItem",
}

func (in *Instance) attribute(name string) vm.Value {
	if in.place().attributes == nil {
		return vm.Nil
	}
	return in.node.attributes.Get(vm.String(name))
}

// SetAttribute sets an attribute or, with nil, removes it.
func (in *Instance) SetAttribute(name string, value vm.Value) {
	if in.place().attributes == nil {
		in.node.attributes = in.State().NewTable(0, 0)
	}
	in.node.attributes.Set(vm.String(name), value)
	in.Fire("AttributeChanged", vm.String(name))
	in.fire(signalKey{attributeSignal, name})
}

func (in *Instance) setAttributeFor(t *vm.Thread, args object.Args) vm.Value {
	name, value := args.String(0), args.At(1)
	switch {
	case len(name) > maxAttributeName:
		panic(object.Errorf("Attribute name exceeds %d character limit", maxAttributeName))
	case name == "" || strings.ContainsFunc(name, notInAttributeName):
		panic(object.Errorf("Attribute name %q must only use letters, digits, periods, hyphens, slashes and underscores", name))
	case strings.HasPrefix(name, "RBX"):
		panic(object.Errorf("Attribute name %q must not start with RBX, which is reserved", name))
	case !slices.Contains(attributeTypes, t.TypeName(value)):
		panic(object.Errorf("%s is not a supported attribute type", object.TypeOf(value)))
	}
	if !t.Equal(value, in.attribute(name)) {
		in.SetAttribute(name, value)
		Settle(t)
	}
	return vm.None
}

func notInAttributeName(c rune) bool {
	return (c|0x20 < 'a' || c|0x20 > 'z') && (c < '0' || c > '9') && !strings.ContainsRune("._-/", c)
}

func (in *Instance) allAttributes(t *vm.Thread, _ object.Args) vm.Value {
	if in.place().attributes == nil {
		return t.State().NewTable(0, 0).Value()
	}
	return cloneTable(t, in.node.attributes).Value()
}
