package syntax

import "strings"

func (p *parser) expr() Expr { return p.operand(0) }

func (p *parser) exprList() []Expr {
	mark := p.exprs.begin()
	for {
		p.exprs.add(p.expr())
		if !p.accept(tComma) {
			return p.exprs.end(mark)
		}
		if p.tok.kind == tRParen {
			p.failf(p.tok.Pos, "Expected expression after ',' but got ')' instead")
		}
	}
}

// operand reads an expression whose binary operators all bind more tightly
// than limit.
func (p *parser) operand(limit uint8) Expr {
	outer := p.descend()
	p.nest("expression")
	start := p.tok.Pos

	var e Expr
	if op := p.unaryOp(); op != 0 {
		p.next()
		e = &Unary{start, op, p.operand(operators[op].right)}
	} else if e = p.simpleExpr(); p.accept(tCast) {
		p.skipType()
		p.sink()
		e = &Group{start, e}
	}

	for op := p.binaryOp(); operators[op].left > limit; op = p.binaryOp() {
		p.next()
		p.sink()
		e = p.binaries.put(Binary{start, op, e, p.operand(operators[op].right)})
		p.nest("expression")
	}
	p.ascend(outer)
	return e
}

func (p *parser) unaryOp() Op {
	switch p.tok.kind {
	case tNot:
		return Not
	case tMinus:
		return Neg
	case tHash:
		return Len
	case tBang:
		p.failf(p.tok.Pos, "Unexpected '!'; did you mean 'not'?")
	}
	return 0
}

func (p *parser) binaryOp() Op {
	switch following := p.lex.at(0); {
	case p.tok.kind == tCompound:
		return 0
	case p.tok.kind == tBang && following == '=':
		p.failf(p.tok.Pos, "Unexpected '!='; did you mean '~='?")
	case p.tok.kind == tAmpersand && following == '&':
		p.failf(p.tok.Pos, "Unexpected '&&'; did you mean 'and'?")
	case p.tok.kind == tPipe && following == '|':
		p.failf(p.tok.Pos, "Unexpected '||'; did you mean 'or'?")
	}
	return p.tok.op
}

func (p *parser) simpleExpr() Expr {
	start := p.tok.Pos
	switch p.tok.kind {
	case tNil:
		p.next()
		return &Nil{start}
	case tTrue, tFalse:
		return &Bool{start, p.take().kind == tTrue}
	case tNumber:
		return p.number()
	case tString, tLongString, tInterpWhole:
		return p.stringLiteral()
	case tInterpBegin:
		return p.interpolation()
	case tBrokenString:
		p.failf(start, unfinishedString)
	case tDoubleBrace:
		p.failf(start, doubleBrace)
	case tEllipsis:
		if !p.fn.Vararg {
			p.failf(start, "Cannot use '...' outside of a vararg function")
		}
		p.next()
		return &Vararg{start}
	case tLBrace:
		return p.table()
	case tIf:
		return p.ifExpr()
	case tFunction, tAttribute, tAttributeList:
		p.skipAttributes()
		if p.tok.kind != tFunction {
			p.failf(start, "Expected 'function' declaration after attribute, but got %s instead", p.tok)
		}
		return p.functionBody(&Function{Pos: start}, p.take())
	}
	return p.suffixedExpr()
}

func (p *parser) number() Expr {
	value, ok := numberValue(p.tok.text)
	switch {
	case ok:
	case strings.HasSuffix(p.tok.text, "i"):
		p.failf(p.tok.Pos, "Malformed number; integer literals such as %s are experimental and not supported", p.tok)
	default:
		p.failf(p.tok.Pos, "Malformed number")
	}
	return p.numbers.put(Number{p.take().Pos, value})
}

// ifExpr reads from an "if" or "elseif" on.
func (p *parser) ifExpr() Expr {
	const context = "if then else expression"
	e := &IfExpr{Pos: p.take().Pos}
	e.Cond = p.expr()
	p.expect(tThen, context)
	e.Then = p.expr()
	if p.tok.kind != tElseif {
		p.expect(tElse, context)
		e.Else = p.expr()
		return e
	}
	outer := p.descend()
	p.nest("expression")
	e.Else = p.ifExpr()
	p.ascend(outer)
	return e
}

func (p *parser) table() Expr {
	open := p.take()
	mark := p.items.begin()
	for p.tok.kind != tRBrace {
		p.items.add(p.tableItem())
		if p.accept(tComma) || p.accept(tSemicolon) {
			continue
		}
		if p.tok.kind == tName || p.tok.kind == tLBracket {
			p.failf(p.tok.Pos, "Expected ',' after table constructor element")
		}
		break
	}
	p.close(tRBrace, open)
	return &Table{open.Pos, p.items.end(mark)}
}

func (p *parser) tableItem() TableItem {
	switch {
	case p.tok.kind == tLBracket:
		key := p.bracketed()
		p.expect(tAssign, "table field")
		return TableItem{GeneralItem, key, p.expr()}
	case p.tok.kind == tName && p.peek().kind == tAssign:
		name := p.take()
		p.next()
		value := p.expr()
		if fn, ok := value.(*Function); ok {
			fn.Name = name.text
		}
		return TableItem{RecordItem, p.strings.put(String{name.Pos, name.text}), value}
	}
	return TableItem{ListItem, nil, p.expr()}
}

// bracketed reads "[key]".
func (p *parser) bracketed() Expr {
	open := p.take()
	key := p.expr()
	p.close(tRBracket, open)
	return key
}

// suffixedExpr reads a name or a group, and the fields, indexes and calls that
// follow it.
func (p *parser) suffixedExpr() Expr {
	outer := p.descend()
	start := p.tok.Pos
	for e := p.prefixExpr(); ; p.nest("expression") {
		switch {
		case p.accept(tDot):
			p.sink()
			name := p.name("")
			e = p.fields.put(Field{start, e, name.text, name.Line})
		case p.tok.kind == tLBracket:
			p.sink()
			e = p.indexes.put(Index{start, e, p.bracketed()})
		case p.accept(tColon):
			p.sink()
			e = p.methodCall(start, e)
		case p.atArgs():
			p.sink()
			line := p.prevEnd.Line
			e = p.calls.put(Call{start, e, p.callArgs(), line})
		case p.skipInstantiation():
			// Types change nothing about a call, but f<<T>> alone is no variable.
			if !p.atArgs() {
				p.sink()
				e = &Group{start, e}
			}
		default:
			p.ascend(outer)
			return e
		}
	}
}

func (p *parser) prefixExpr() Expr {
	if p.tok.kind != tLParen {
		return p.resolve(p.name("expression"))
	}
	open := p.take()
	inner := p.expr()
	if p.tok.kind == tAssign {
		p.failUnclosed(tRParen, open, "; did you mean to use '{' when defining a table?")
	}
	p.close(tRParen, open)
	return &Group{open.Pos, inner}
}

func (p *parser) methodCall(start Pos, object Expr) Expr {
	name := p.name("method name")
	p.skipInstantiation()
	switch {
	case p.atArgs():
	case p.tok.Line != name.Line:
		p.failf(start, "Expected function call arguments after '('")
	default:
		p.failf(start, "Expected '(', '{' or <string> when parsing function call, got %s", p.tok)
	}
	return &MethodCall{start, object, name.text, p.callArgs(), name.Line}
}

func (p *parser) atArgs() bool {
	switch p.tok.kind {
	case tLParen, tLBrace, tString, tLongString:
		return true
	}
	return false
}

func (p *parser) callArgs() []Expr {
	if p.tok.kind == tLParen && p.tok.Line != p.prevEnd.Line {
		p.failf(p.tok.Pos, "Ambiguous syntax: this looks like an argument list for a function call, "+
			"but could also be a start of new statement; use ';' to separate statements")
	}
	return p.args()
}

// args reads a list in parentheses, a table or a string.
func (p *parser) args() (args []Expr) {
	if p.tok.kind != tLParen {
		outer := p.descend()
		args = []Expr{p.simpleExpr()}
		p.ascend(outer)
		return args
	}
	open := p.take()
	if p.tok.kind != tRParen {
		args = p.exprList()
	}
	p.close(tRParen, open)
	return args
}
