package lib

import (
	"strings"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// searchArgs reads the arguments that find and match have in common. The start may lie past the end.
func searchArgs(t *vm.Thread, args vm.Args) (subject, source string, from int) {
	subject, source = t.CheckString(args, 0), t.CheckString(args, 1)
	return subject, source, max(position(t.OptInt(args, 2, 1), len(subject)), 1) - 1
}

func stringFind(t *vm.Thread, args vm.Args) vm.Value {
	subject, source, from := searchArgs(t, args)
	if from > len(subject) {
		return vm.Nil
	}
	t.Spend(len(source))
	if args.At(3).Truthy() || countSpecials(source) == 0 {
		start := index(t, subject, from, source)
		if start < 0 {
			return vm.Nil
		}
		return t.Return(vm.Int(start+1), vm.Int(start+len(source)))
	}
	m := matcher{t: t, pattern: patternOf(t, source), subject: subject}
	start, end := m.search(from)
	if start == noMatch {
		return vm.Nil
	}
	slots, result := t.ReturnSlots(2 + m.pattern.captures)
	slots[0], slots[1] = vm.Int(start+1), vm.Int(end)
	m.fill(slots[2:], start, end)
	return result
}

func stringMatch(t *vm.Thread, args vm.Args) vm.Value {
	subject, source, from := searchArgs(t, args)
	m := matcher{t: t, pattern: patternOf(t, source), subject: subject}
	start, end := m.search(from)
	if start == noMatch {
		return vm.Nil
	}
	return m.results(start, end)
}

func stringGmatch(t *vm.Thread, args vm.Args) vm.Value {
	subject, source := t.CheckString(args, 0), t.CheckString(args, 1)
	if strings.HasPrefix(source, "^") {
		source = "%" + source // gmatch has no anchor
	}
	t.Reserve(2 * objectBytes)
	compiled, from := patternOf(t, source), 0
	return t.State().NewNative("", func(t *vm.Thread, _ vm.Args) vm.Value {
		m := matcher{t: t, pattern: compiled, subject: subject}
		start, end := m.search(from)
		if start == noMatch {
			return vm.None
		}
		from = max(end, start+1)
		return m.results(start, end)
	}).Value()
}

func stringGsub(t *vm.Thread, args vm.Args) vm.Value {
	subject, source := t.CheckString(args, 0), t.CheckString(args, 1)
	replacement, limit := args.At(2), t.OptInt(args, 3, len(subject)+1)
	template, isTemplate := replacement.ToText()
	if !isTemplate && !replacement.IsFunction() && replacement.AsTable() == nil {
		panic(t.TypeError(args, 2, "string/function/table"))
	}
	m := matcher{t: t, pattern: patternOf(t, source), subject: subject}
	if m.pattern.anchored {
		limit = min(limit, 1)
	}
	var room scratch
	out, copied, count := room[:0], 0, 0
	for from := 0; count < limit; count++ {
		start, end := m.search(from)
		if start == noMatch {
			break
		}
		out = put(t, out, subject[copied:start])
		if isTemplate {
			out = m.expand(out, template, start, end)
		} else {
			out = m.substitute(out, replacement, start, end)
		}
		copied, from = end, max(end, start+1)
	}
	if count == 0 {
		return t.Return(vm.String(subject), vm.Int(0))
	}
	return t.Return(finish(t, put(t, out, subject[copied:])), vm.Int(count))
}

// expand appends a replacement string, with captures for its escapes.
func (m *matcher) expand(out []byte, template string, start, end int) []byte {
	t := m.t
	t.Spend(stepFuel + len(template))
	for {
		escape := strings.IndexByte(template, '%')
		if escape < 0 {
			return put(t, out, template)
		}
		out, template = put(t, out, template[:escape]), template[escape+1:]
		switch {
		case template == "" || template[0] != '%' && !digits.has(template[0]):
			panic(t.Errorf("invalid use of '%%' in replacement string"))
		case template[0] == '%':
			out = put(t, out, "%")
		case template[0] == '0':
			out = put(t, out, m.subject[start:end])
		case m.pattern.positions>>(template[0]-'1')&1 != 0:
			out, _ = putText(t, out, m.capture(int(template[0]-'1'), start, end))
		default:
			from, to := m.span(int(template[0]-'1'), start, end)
			out = put(t, out, m.subject[from:to])
		}
		template = template[1:]
	}
}

// substitute appends what a function or a table gives for a match.
func (m *matcher) substitute(out []byte, replacement vm.Value, start, end int) []byte {
	t := m.t
	var value vm.Value
	if replacement.IsFunction() {
		var room [4]vm.Value
		captures := room[:0]
		for i := range max(m.pattern.captures, 1) {
			captures = append(captures, m.capture(i, start, end))
		}
		value = t.Call(replacement, captures...)
	} else {
		t.Spend(lookupFuel)
		value = t.Index(replacement, m.capture(0, start, end))
	}
	if !value.Truthy() {
		return put(t, out, m.subject[start:end])
	}
	out, ok := putText(t, out, value)
	if !ok {
		panic(t.Errorf("invalid replacement value (a %s)", t.TypeName(value)))
	}
	return out
}

// putText appends a string or a number, and reports false for any other value.
func putText(t *vm.Thread, out []byte, value vm.Value) ([]byte, bool) {
	if f, ok := value.AsNumber(); ok {
		const longestNumber = 32
		t.Spend(longestNumber)
		return vm.AppendNumber(grow(t, out, longestNumber), f), true
	}
	text, ok := value.AsString()
	return put(t, out, text), ok
}
