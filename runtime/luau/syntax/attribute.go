package syntax

import "slices"

// attributedStmt reads a function statement that starts with attributes.
func (p *parser) attributedStmt() Stmt {
	start := p.tok.Pos
	p.skipAttributes()
	switch {
	case p.tok.kind == tFunction:
		return p.functionStmt(start)
	case p.atWord("export"):
		if p.next(); p.tok.kind != tFunction {
			p.failf(p.tok.Pos, "Expected 'function' after export declaration with attribute, but got %s instead", p.tok)
		}
		return p.exportStmt(start)
	case p.tok.kind != tLocal && !p.atWord("const"):
		p.failf(p.tok.Pos, "Expected 'function', 'local function', 'const function', 'declare function' "+
			"or a function type declaration after attribute, but got %s instead", p.tok)
	}
	isConst := p.take().kind != tLocal
	if p.tok.kind != tFunction {
		p.failf(p.tok.Pos, "Expected 'function' after local declaration with attribute, but got %s instead", p.tok)
	}
	stmt := p.localFunction(start, isConst)
	stmt.Func.Pos = start
	return stmt
}

// skipAttributes checks a run of "@name" and "@[name(args), ...]". None of them
// changes what a function does.
func (p *parser) skipAttributes() {
	var seen []string
	check := func(name token) {
		switch {
		case name.text == "":
			p.failf(name.Pos, "Attribute name is missing")
		case name.text != "native" && name.text != "checked" && name.text != "deprecated":
			p.failf(name.Pos, "Invalid attribute '@%s'", name.text)
		case slices.Contains(seen, name.text):
			p.failf(name.Pos, "Cannot duplicate attribute '@%s'", name.text)
		}
		seen = append(seen, name.text)
	}

	for p.tok.kind == tAttribute || p.tok.kind == tAttributeList {
		open := p.take()
		if open.kind == tAttribute {
			check(open)
			continue
		}
		if p.tok.kind == tRBracket {
			p.failf(open.Pos, "Attribute list cannot be empty")
		}
		for more := true; more; more = p.accept(tComma) {
			name := p.name("attribute name")
			args := p.attributeArgs()
			check(name)
			if name.text == "deprecated" && len(args) > 0 {
				p.checkDeprecation(name.Pos, args)
			}
		}
		p.close(tRBracket, open)
	}
}

func (p *parser) attributeArgs() []Expr {
	if !p.atArgs() {
		return nil
	}
	start := p.tok.Pos
	args := p.args()
	for _, arg := range args {
		if !isLiteral(arg) {
			p.failf(start, "Only literals can be passed as arguments for attributes")
		}
	}
	return args
}

func isLiteral(e Expr) bool {
	switch e := e.(type) {
	case *Nil, *Bool, *Number, *String:
		return true
	case *Table:
		return !slices.ContainsFunc(e.Items, func(item TableItem) bool {
			return item.Kind == GeneralItem || !isLiteral(item.Value)
		})
	}
	return false
}

func (p *parser) checkDeprecation(at Pos, args []Expr) {
	if len(args) > 1 {
		p.failf(at, "@deprecated can be parametrized only by 1 argument")
	}
	details, ok := args[0].(*Table)
	if !ok {
		p.failf(args[0].Start(), "Unknown argument type for @deprecated")
	}
	for _, item := range details.Items {
		if item.Kind != RecordItem {
			p.failf(item.Value.Start(), "Only constants keys 'use' and 'reason' are allowed for @deprecated attribute")
		}
		key := item.Key.(*String)
		if key.Value != "use" && key.Value != "reason" {
			p.failf(key.Pos, "Unknown argument '%s' for @deprecated. Only string constants for 'use' and 'reason' are allowed", key.Value)
		}
		if _, ok := item.Value.(*String); !ok {
			p.failf(item.Value.Start(), "Only constant string allowed as value for '%s'", key.Value)
		}
	}
}
