package syntax

const exportConflict = "Exporting values is not compatible with top-level return (export/return conflict)"

// module is the state behind "export local", "export const" and "export
// function". They have no nodes: the chunk gets a hidden table, stores its
// exports there, and returns it frozen.
type module struct {
	table    *Local // nil until the first export
	exported map[string]bool
	returns  bool // the chunk has a return of its own
}

// exportStmt reads what follows "export", up to the statement that stores the
// values. Attributes may have come between start and that word.
func (p *parser) exportStmt(start Pos) Stmt {
	p.beginExport(start)
	if p.tok.kind == tFunction {
		stmt := p.localFunction(start, true)
		p.stmts.add(stmt)
		return &Assign{start, p.exportFields(stmt.Local), p.references(stmt.Local)}
	}

	if p.peek().kind == tFunction {
		hint := ""
		if p.tok.kind == tLocal {
			hint = "; try removing 'local'"
		}
		p.failf(start, "'export' must be followed by an identifier or 'function'%s", hint)
	}
	mark := p.scope.open()
	stmt := p.variables(start)
	fields := p.exportFields(stmt.Locals...)
	if stmt.Locals[0].Const {
		p.stmts.add(stmt)
		return &Assign{start, fields, p.references(stmt.Locals...)}
	}

	// A variable lives in the table alone, so that it cannot change once frozen.
	for i := mark; i < len(p.scope.bindings); i++ {
		p.scope.bindings[i].exported = true
	}
	if stmt.Values == nil {
		return nil
	}
	return &Assign{start, fields, stmt.Values}
}

func (p *parser) beginExport(start Pos) {
	switch {
	case p.nesting > 1:
		p.failf(start, "'export' may only be applied to top-level statements")
	case p.module.returns:
		p.failf(start, exportConflict)
	case p.module.table == nil:
		p.module.table = p.newLocal(token{Pos: start, text: "(exports)"})
		p.module.exported = map[string]bool{}
		p.stmts.add(&LocalStmt{start, []*Local{p.module.table}, []Expr{&Table{Pos: start}}})
	}
}

// exportFields claims a field of the table for each local.
func (p *parser) exportFields(locals ...*Local) []Expr {
	fields := make([]Expr, len(locals))
	for i, local := range locals {
		if p.module.exported[local.Name] {
			p.failf(local.Pos, "Duplicate exported identifier '%s'", local.Name)
		}
		p.module.exported[local.Name] = true
		fields[i] = p.exportField(local.Pos, local.Name)
	}
	return fields
}

func (p *parser) exportField(at Pos, name string) Expr {
	return &Field{at, p.reference(at, p.module.table), name, at.Line}
}

func (p *parser) references(locals ...*Local) []Expr {
	refs := make([]Expr, len(locals))
	for i, local := range locals {
		refs[i] = p.reference(local.Pos, local)
	}
	return refs
}

// noteReturn refuses a return from a chunk that exports.
func (p *parser) noteReturn(at Pos) {
	if p.fn.Function != p.chunk {
		return
	}
	if p.module.table != nil {
		p.failf(at, exportConflict)
	}
	p.module.returns = true
}

// returnExports builds the last statement of a chunk that exports.
func (p *parser) returnExports() Stmt {
	at := p.tok.Pos
	freeze := &Field{at, &GlobalRef{at, "table"}, "freeze", at.Line}
	call := &Call{at, freeze, p.references(p.module.table), at.Line}
	return &Return{at, []Expr{&Group{at, call}}}
}
