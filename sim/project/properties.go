package project

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sandstore/sandstore/bindings/protocol"
)

// runContexts are the items of Enum.RunContext, by value.
var runContexts = []string{"Legacy", "Server", "Client", "Plugin"}

// valueTypes gives the type of Value in the value objects.
var valueTypes = map[string]string{
	"BoolValue": "Bool", "StringValue": "String", "IntValue": "Int64", "NumberValue": "Float64",
	"Vector3Value": "Vector3", "Color3Value": "Color3", "CFrameValue": "CFrame",
}

// set gives n the properties and attributes of a project, model or meta file.
func (n *node) set(properties, attributes value) {
	isScript := n.Class == "Script" || n.Class == "LocalScript" || n.Class == "ModuleScript"
	for _, member := range properties.members() {
		switch typeName, v := explicit(member); {
		case v.key == "Name", v.key == "Parent": // these come from the tree
		case v.key == "Attributes":
			if typeName != "Attributes" {
				v = member
			}
			n.setAttributes(v)
		case v.key == "Tags":
			n.Tags = nil
			for _, tag := range v.elements() {
				n.Tags = append(n.Tags, tag.text())
			}
		case isScript && v.key == "Disabled":
			n.Disabled = v.bool()
		case isScript && v.key == "Enabled":
			n.Disabled = !v.bool()
		case isScript && v.key == "Source":
			n.File, n.Source = v.doc.file+" ("+n.Name+")", v.text()
		case isScript && v.key == "RunContext":
			n.RunContext = runContext(v)
		case v.key == "Value":
			n.Properties = appendProperty(n.Properties, cmp.Or(valueTypes[n.Class], typeName), v)
		default:
			n.Properties = appendProperty(n.Properties, typeName, v)
		}
	}
	n.setAttributes(attributes)
}

func (n *node) setAttributes(attributes value) {
	for _, member := range attributes.members() {
		typeName, v := explicit(member)
		n.Attributes = appendProperty(n.Attributes, typeName, v)
	}
}

// lastOfEach sorts list by name, and keeps the last value that each was given.
func lastOfEach(list []protocol.Property) []protocol.Property {
	slices.Reverse(list)
	slices.SortStableFunc(list, func(a, b protocol.Property) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(list, func(a, b protocol.Property) bool { return a.Name == b.Name })
}

func runContext(v value) string {
	for i, name := range runContexts {
		if v.kind() == '0' && v.number() == float64(i) || v.kind() == '"' && v.text() == name {
			return strings.TrimPrefix(name, "Legacy")
		}
	}
	v.fail("RunContext must be one of %s", strings.Join(runContexts, ", "))
	return ""
}

// explicit unwraps {"Bool": true} and the older {"Type": "Bool", "Value": true}.
// The type of a value in implicit form is "".
func explicit(v value) (typeName string, inner value) {
	if v.kind() != '{' {
		return "", v
	}
	switch members := v.members(); {
	case len(members) == 1:
		typeName, inner = members[0].key, members[0]
	case len(members) == 2 && members[0].key == "Type" && members[0].kind() == '"' && members[1].key == "Value":
		typeName, inner = members[0].text(), members[1]
	default:
		return "", v
	}
	inner.key = v.key
	return typeName, inner
}

// guessType returns the type of a value in implicit form, or "".
func guessType(v value) string {
	switch v.kind() {
	case 't', 'f':
		return "Bool"
	case '"':
		return "String"
	case '0':
		return "Float64"
	case '[':
		switch elements := v.elements(); {
		case slices.ContainsFunc(elements, func(e value) bool { return e.kind() != '0' }):
		case len(elements) == 12:
			return "CFrame"
		case len(elements) == 3 && (strings.Contains(v.key, "Color") || strings.HasSuffix(v.key, "Ambient")):
			return "Color3"
		case len(elements) == 3:
			return "Vector3"
		}
	}
	return ""
}

// appendProperty adds v to list, unless scripts have no such type here.
func appendProperty(list []protocol.Property, typeName string, v value) []protocol.Property {
	p := protocol.Property{Name: v.key}
	switch cmp.Or(typeName, guessType(v)) {
	case "Bool":
		p.Type, p.Bool = protocol.BoolProperty, v.bool()
	case "String":
		p.Type, p.Text = protocol.StringProperty, v.text()
	case "Float32", "Float64", "Int32", "Int64", "Enum":
		p.Type, p.Numbers = protocol.NumberProperty, []float64{v.number()}
	case "Vector3":
		p.Type, p.Numbers = protocol.Vector3Property, numbers(v, 3)
	case "Color3":
		p.Type, p.Numbers = protocol.Color3Property, numbers(v, 3)
	case "Color3uint8":
		p.Type, p.Numbers = protocol.Color3Property, numbers(v, 3)
		for i := range p.Numbers {
			p.Numbers[i] /= 255
		}
	case "CFrame":
		if p.Type = protocol.CFrameProperty; v.kind() != '{' {
			p.Numbers = numbers(v, 12)
			break
		}
		p.Numbers = numbers(v.get("position"), 3)
		for _, row := range v.get("orientation").elements() {
			p.Numbers = append(p.Numbers, numbers(row, 3)...)
		}
		if len(p.Numbers) != 12 {
			v.fail("%s must have an orientation of 3 rows", v.key)
		}
	default:
		return list
	}
	return append(list, p)
}

func numbers(v value, count int) (list []float64) {
	for _, e := range v.elements() {
		list = append(list, e.number())
	}
	if len(list) != count {
		v.fail("%s must have %d numbers", v.key, count)
	}
	return list
}
