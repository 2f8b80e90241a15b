package scenario

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

const (
	maxCompareDepth = 1000
	maxShownBytes   = 600
	entryFuel       = 20
)

// equal is sim.equal. It compares tables by their contents, and shows both values if they differ.
func equal(t *vm.Thread, args vm.Args) vm.Value {
	actual, expected, message := t.CheckAny(args, 0), t.CheckAny(args, 1), t.OptString(args, 2, "values differ")
	c := comparison{t: t, seen: map[[2]*vm.Table]bool{}}
	if c.same(actual, expected) {
		return vm.None
	}
	text := fmt.Sprintf("%s\n  expected: %s\n    actual: %s", message, show(t, expected), show(t, actual))
	if len(c.path) > 0 {
		var path strings.Builder
		for _, key := range c.path {
			if name, bare := showKey(t, key); bare {
				path.WriteString("." + name)
			} else {
				path.WriteString(name)
			}
		}
		text += fmt.Sprintf("\n  first at: %s, which is %s and not %s", strings.TrimPrefix(path.String(), "."), show(t, c.actual), show(t, c.expected))
	}
	panic(t.Errorf("%s", text))
}

// comparison is left at the first difference.
type comparison struct {
	t                *vm.Thread
	seen             map[[2]*vm.Table]bool
	path             []vm.Value
	actual, expected vm.Value
}

func (c *comparison) same(actual, expected vm.Value) bool {
	c.t.Spend(entryFuel)
	c.actual, c.expected = actual, expected
	a, b := actual.AsTable(), expected.AsTable()
	if x, y := actual.AsBuffer(), expected.AsBuffer(); x != nil && y != nil {
		c.t.Spend(len(x.Bytes) / 8)
		return bytes.Equal(x.Bytes, y.Bytes)
	} else if a == nil || b == nil {
		bothNaN := actual.IsNumber() && expected.IsNumber() && !vm.RawEqual(actual, actual) && !vm.RawEqual(expected, expected)
		return bothNaN || c.t.Equal(actual, expected)
	}
	if a == b || c.seen[[2]*vm.Table{a, b}] {
		return true
	}
	if len(c.path) == maxCompareDepth {
		panic(c.t.Errorf("cannot compare tables that are nested more than %d deep", maxCompareDepth))
	}
	c.seen[[2]*vm.Table{a, b}] = true
	for _, table := range []*vm.Table{b, a} {
		for key := range table.All {
			if c.path = append(c.path, key); !c.same(a.Get(key), b.Get(key)) {
				return false
			}
			c.path = c.path[:len(c.path)-1]
		}
	}
	return true
}

// show writes a value as Luau, on one line, with its keys in order.
func show(t *vm.Thread, value vm.Value) string {
	var b strings.Builder
	if write(t, &b, value); b.Len() > maxShownBytes {
		return strings.ToValidUTF8(b.String()[:maxShownBytes], "") + "…"
	}
	return b.String()
}

func write(t *vm.Thread, b *strings.Builder, value vm.Value) {
	table := value.AsTable()
	if text, ok := value.AsString(); ok {
		b.WriteString(strconv.Quote(text[:min(len(text), maxShownBytes)]))
		return
	} else if table == nil {
		b.WriteString(t.ToString(value))
		return
	}
	type entry struct {
		label string
		value vm.Value
	}
	var items, fields []entry
	t.Spend(entryFuel * table.Slots())
	for key, value := range table.All {
		if index, _ := key.AsNumber(); index == float64(len(items)+1) {
			items = append(items, entry{"", value})
		} else {
			name, _ := showKey(t, key)
			fields = append(fields, entry{name + " = ", value})
		}
	}
	slices.SortStableFunc(fields, func(x, y entry) int { return strings.Compare(x.label, y.label) })
	b.WriteByte('{')
	for i, e := range append(items, fields...) {
		if b.Len() > maxShownBytes {
			return
		}
		if i > 0 {
			b.WriteString(", ")
		}
		b.WriteString(e.label)
		write(t, b, e.value)
	}
	b.WriteByte('}')
}

// showKey writes a key as it stands in a table constructor, and reports whether that is without brackets.
func showKey(t *vm.Thread, key vm.Value) (text string, bare bool) {
	name, ok := key.AsString()
	switch {
	case !ok:
		return "[" + t.ToString(key) + "]", false
	case name == "" || name[0] <= '9' || strings.ContainsFunc(name, func(c rune) bool {
		return c != '_' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z')
	}):
		return "[" + strconv.Quote(name) + "]", false
	}
	return name, true
}
