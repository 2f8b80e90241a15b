package vm

import "strconv"

// CallSite is one level of a thread's call stack.
type CallSite struct {
	Function *Function
	// Line is the line that the function has reached, or -1 for a native.
	Line int
}

// Source returns the name of the function's chunk, or "[C]" for a native.
func (c CallSite) Source() string {
	if c.Function.native != nil {
		return "[C]"
	}
	return c.Function.proto.Chunk.Name
}

// CallStack iterates over the thread's calls, from the innermost, with their levels.
func (t *Thread) CallStack(yield func(level int, site CallSite) bool) {
	level := 0
	for i := t.depth; i > 0; i-- {
		fr := &t.frames[i]
		if fr.fn == nil {
			continue
		}
		site := CallSite{Function: fr.fn, Line: -1}
		if fr.fn.native == nil {
			site.Line = int(fr.fn.proto.Lines[fr.fn.proto.indexOf(fr.pc)])
		}
		if !yield(level, site) {
			return
		}
		level++
	}
}

// Level returns one call: 0 is the running function, 1 is its caller, and so on.
func (t *Thread) Level(wanted int) (CallSite, bool) {
	for level, site := range t.CallStack {
		if level == wanted {
			return site, true
		}
	}
	return CallSite{}, false
}

// Where returns "file:line: " for a level of the call stack, or "" if that is not Luau code.
func (t *Thread) Where(level int) string {
	site, ok := t.Level(level)
	if !ok || site.Line <= 0 {
		return ""
	}
	return site.Source() + ":" + strconv.Itoa(site.Line) + ": "
}
