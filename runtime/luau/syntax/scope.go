package syntax

// scope is the stack of locals that are declared at the current token.
type scope struct {
	bindings []binding
	visible  map[string]int // 1 + the index of the name's innermost binding

	// dropped is set inside a type. Code there never runs, so it neither captures
	// nor assigns.
	dropped bool
	// sealed counts the bindings outside the type function being read.
	sealed int
}

type binding struct {
	local    *Local
	shadows  int // what visible held before
	exported bool
	skipped  *skip
}

// skip is a continue that jumps over locals to the condition of a repeat.
type skip struct{ from, to Pos }

func (s *scope) open() (mark int) { return len(s.bindings) }

func (s *scope) declare(locals ...*Local) {
	for _, local := range locals {
		s.bindings = append(s.bindings, binding{local: local, shadows: s.visible[local.Name]})
		s.visible[local.Name] = len(s.bindings)
	}
}

func (s *scope) close(mark int) {
	for i := len(s.bindings) - 1; i >= mark; i-- {
		s.visible[s.bindings[i].local.Name] = s.bindings[i].shadows
	}
	s.bindings = s.bindings[:mark]
}

// markSkipped marks the locals since mark that are declared after the continue.
func (s *scope) markSkipped(mark int, jump *skip) {
	for i := mark; i < len(s.bindings); i++ {
		if at := s.bindings[i].local.Pos; at.Line > jump.from.Line || at.Line == jump.from.Line && at.Column > jump.from.Column {
			s.bindings[i].skipped = jump
		}
	}
}

// newLocal makes a local that is not yet in scope.
func (p *parser) newLocal(name token) *Local {
	return p.locals.put(Local{Pos: name.Pos, Name: name.text, Owner: p.fn.Function})
}

// annotatedLocal reads "name" or "name: Type".
func (p *parser) annotatedLocal() *Local {
	local := p.newLocal(p.name("variable name"))
	if p.accept(tColon) {
		p.skipType()
	}
	return local
}

func (p *parser) annotatedLocals() []*Local {
	mark := p.localLists.begin()
	for more := true; more; more = p.accept(tComma) {
		p.localLists.add(p.annotatedLocal())
	}
	return p.localLists.end(mark)
}

// resolve turns a use of a name into a reference.
func (p *parser) resolve(name token) Expr {
	n := p.scope.visible[name.text]
	if n == 0 {
		return p.globalRefs.put(GlobalRef{name.Pos, name.text})
	}
	if n <= p.scope.sealed {
		p.failf(p.tok.Pos, "Type function cannot reference outer local '%s'", name.text)
	}
	b := &p.scope.bindings[n-1]
	if b.skipped != nil && !p.scope.dropped {
		p.failf(b.skipped.to, "Local %s used in the repeat..until condition is undefined "+
			"because continue statement on line %d jumps over it", name.text, b.skipped.from.Line)
	}
	if b.exported {
		return p.exportField(name.Pos, name.text)
	}
	return p.reference(name.Pos, b.local)
}

func (p *parser) reference(at Pos, local *Local) Expr {
	local.Used = local.Used || !p.scope.dropped
	if local.Owner != p.fn.Function && !p.scope.dropped {
		local.Captured = true
	}
	return p.localRefs.put(LocalRef{at, local})
}

// assignTo checks and records that target is written.
func (p *parser) assignTo(target Expr) {
	switch target := target.(type) {
	case *GlobalRef, *Field, *Index:
	case *LocalRef:
		if target.Local.Const {
			p.failf(target.Pos, "Variable '%s' is constant and may not be reassigned", target.Local.Name)
		}
		if !p.scope.dropped {
			target.Local.Assigned = true
		}
	default:
		p.failf(target.Start(), "Assigned expression must be a variable or a field")
	}
}
