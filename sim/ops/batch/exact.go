package batch

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/sandstore/sandstore/sim/ops"
)

// placeholder is the only key of a table that stands for what Luau cannot hold:
// an integer that a double would round, or a null in an array. A script can keep,
// move or drop such a table, and arithmetic on it is an error.
const placeholder = "ExactJSON"

// exact is the set of texts that have been replaced by placeholders.
type exact map[string]bool

func (e exact) example() string { return slices.Min(slices.Collect(maps.Keys(e))) }

// parse reads JSON that the stores or the codec have made. It gives nil for none.
func parse(text ops.JSON) hujson.ValueTrimmed {
	value, err := hujson.Parse([]byte(text))
	if err != nil {
		return nil
	}
	return value.Value
}

func pack(v hujson.ValueTrimmed) ops.JSON { return ops.JSON(hujson.Value{Value: v}.Pack()) }

// shield returns text with placeholders.
func (e *exact) shield(text ops.JSON) ops.JSON {
	root := hujson.Value{Value: parse(text)}
	if root.Value == nil {
		return text
	}
	e.replace(&root, false)
	return pack(root.Value)
}

func (e *exact) replace(v *hujson.Value, inArray bool) {
	switch node := v.Value.(type) {
	case *hujson.Object:
		for i := range node.Members {
			e.replace(&node.Members[i].Value, false)
		}
	case *hujson.Array:
		for i := range node.Elements {
			e.replace(&node.Elements[i], true)
		}
	case hujson.Literal:
		if rounds(node) || inArray && node.Kind() == 'n' {
			if *e == nil {
				*e = exact{}
			}
			(*e)[string(node)] = true
			v.Value = hujson.Literal(`{"` + placeholder + `":"` + string(node) + `"}`)
		}
	}
}

// rounds reports whether a literal is an integer that would come back with other
// digits, or a number beyond all doubles.
func rounds(l hujson.Literal) bool {
	if l.Kind() != '0' {
		return false
	}
	f, err := strconv.ParseFloat(string(l), 64)
	return err != nil || math.Abs(f) >= 1<<53 && !strings.ContainsAny(string(l), ".eE") && strconv.FormatFloat(f, 'f', -1, 64) != string(l)
}

// restore takes the placeholders out of what a script made of original. Where the
// two have the same path, it also brings back what Luau does not see: the order
// of members, nulls, the spelling of numbers, and {} as against [].
func (e exact) restore(original, changed ops.JSON) ops.JSON {
	return pack(e.merge(parse(original), parse(changed)))
}

func (e exact) merge(old, now hujson.ValueTrimmed) hujson.ValueTrimmed {
	oldObject, _ := old.(*hujson.Object)
	switch now := now.(type) {
	case hujson.Literal:
		if old, ok := old.(hujson.Literal); ok && same(old, now) {
			return old
		}
	case *hujson.Array:
		if len(now.Elements) == 0 && oldObject != nil {
			return e.mergeObject(oldObject, new(hujson.Object))
		}
		oldArray, _ := old.(*hujson.Array)
		for i := range now.Elements {
			var was hujson.ValueTrimmed
			if oldArray != nil && i < len(oldArray.Elements) {
				was = oldArray.Elements[i].Value
			}
			now.Elements[i].Value = e.merge(was, now.Elements[i].Value)
		}
	case *hujson.Object:
		if text := textOf(now, 0, placeholder); len(now.Members) == 1 && e[text] && textOf(oldObject, 0, placeholder) != text {
			return hujson.Literal(text)
		}
		return e.mergeObject(oldObject, now)
	}
	return now
}

func (e exact) mergeObject(old, now *hujson.Object) *hujson.Object {
	if old == nil || tagged(old) || tagged(now) {
		old = new(hujson.Object)
	}
	left := make(map[string]hujson.ValueTrimmed, len(now.Members))
	for _, m := range now.Members {
		left[nameOf(m)] = m.Value.Value
	}
	merged := new(hujson.Object)
	add := func(m hujson.ObjectMember, value hujson.ValueTrimmed) {
		delete(left, nameOf(m))
		merged.Members = append(merged.Members, hujson.ObjectMember{Name: hujson.Value{Value: m.Name.Value}, Value: hujson.Value{Value: value}})
	}
	for _, m := range old.Members {
		if value, stays := left[nameOf(m)]; stays {
			add(m, e.merge(m.Value.Value, value))
		} else if m.Value.Value.Kind() == 'n' {
			add(m, m.Value.Value)
		}
	}
	for _, m := range now.Members {
		if value, added := left[nameOf(m)]; added {
			add(m, e.merge(nil, value))
		}
	}
	return merged
}

func same(a, b hujson.Literal) bool {
	switch {
	case a.Kind() != b.Kind():
		return false
	case a.Kind() == '0':
		return !rounds(a) && a.Float() == b.Float()
	}
	return a.String() == b.String()
}

// tagged reports whether an object is a store's form of a buffer, NaN or an infinity.
func tagged(o *hujson.Object) bool {
	kind := textOf(o, 1, "t")
	return len(o.Members) == 3 && nameOf(o.Members[0]) == "m" && (kind == "numeric" || kind == "buffer")
}

func nameOf(m hujson.ObjectMember) string { return m.Name.Value.(hujson.Literal).String() }

// textOf returns an object's i-th member, if that has the name and is a string.
func textOf(o *hujson.Object, i int, name string) string {
	if o == nil || i >= len(o.Members) || nameOf(o.Members[i]) != name || o.Members[i].Value.Value.Kind() != '"' {
		return ""
	}
	return o.Members[i].Value.Value.(hujson.Literal).String()
}
