package syntax

const incompleteStatement = "Incomplete statement: expected assignment or a function call"

// block reads statements in a scope of their own, which starts with locals.
func (p *parser) block(locals ...*Local) Block {
	mark := p.scope.open()
	p.scope.declare(locals...)
	body := p.statements()
	p.scope.close(mark)
	return body
}

func (p *parser) atBlockEnd() bool {
	switch p.tok.kind {
	case tEOF, tEnd, tElse, tElseif, tUntil:
		return true
	}
	return false
}

func (p *parser) statements() Block {
	mark := p.stmts.begin()
	for last := false; !last && !p.atBlockEnd(); {
		outer := p.descend()
		p.nest("block")
		stmt := p.statement()
		p.ascend(outer)
		p.accept(tSemicolon)

		switch stmt.(type) {
		case nil:
			continue
		case *Return, *Break, *Continue:
			last = true
		}
		p.stmts.add(stmt)
	}
	return p.stmts.end(mark)
}

// statement returns nil for one that does nothing at run time.
func (p *parser) statement() Stmt {
	start := p.tok.Pos
	switch p.tok.kind {
	case tIf:
		return p.ifStmt()
	case tWhile:
		p.next()
		cond := p.expr()
		return &While{start, cond, p.loopBody("while loop")}
	case tFor:
		return p.forStmt()
	case tRepeat:
		return p.repeatStmt()
	case tDo:
		open := p.take()
		body := p.block()
		p.closeBlock(tEnd, open)
		return &Do{start, body}
	case tFunction:
		return p.functionStmt(start)
	case tLocal:
		return p.declaration(start)
	case tAttribute, tAttributeList:
		return p.attributedStmt()
	case tReturn:
		p.noteReturn(start)
		p.next()
		if p.atBlockEnd() || p.tok.kind == tSemicolon {
			return &Return{Pos: start}
		}
		return &Return{start, p.exprList()}
	case tBreak:
		p.jump()
		return &Break{start}
	case tName:
		if p.atContextualKeyword() {
			return p.contextualStmt()
		}
	}
	return p.exprStmt()
}

// atContextualKeyword reports whether the name that starts a statement is a
// keyword there: it is one unless a call or an assignment follows.
func (p *parser) atContextualKeyword() bool {
	switch p.tok.text {
	case "continue", "const", "type", "export", "class":
	default:
		return false
	}
	switch p.peek().kind {
	case tDot, tColon, tLBracket, tLParen, tLBrace, tString, tLongString, tLess, tAssign, tCompound, tComma:
		return false
	}
	return true
}

func (p *parser) contextualStmt() Stmt {
	start := p.tok.Pos
	switch p.tok.text {
	case "continue":
		p.jump()
		if p.fn.loop.firstContinue == (Pos{}) {
			p.fn.loop.firstContinue = start
		}
		return &Continue{start}
	case "const":
		return p.declaration(start)
	case "export":
		if p.next(); p.tok.kind == tLocal || p.tok.kind == tFunction || p.atWord("const") {
			return p.exportStmt(start)
		}
	}
	switch {
	case p.atWord("type"):
		p.skipTypeDeclaration()
	case p.atWord("class") && p.peek().kind == tName:
		p.failf(start, "%s; classes are experimental and not supported", incompleteStatement)
	default:
		p.failf(start, incompleteStatement)
	}
	return nil
}

// jump reads "break" or "continue".
func (p *parser) jump() {
	if !p.fn.loop.inside {
		p.failf(p.tok.Pos, "%s statement must be inside a loop", p.tok.text)
	}
	p.next()
}

func (p *parser) ifStmt() Stmt {
	stmt := &If{Pos: p.take().Pos}
	var open token
	for more := true; more; more = p.accept(tElseif) {
		cond := p.expr()
		open = p.expect(tThen, "if statement")
		stmt.Clauses = append(stmt.Clauses, IfClause{cond, p.block()})
	}
	if p.tok.kind == tElse {
		open = p.take()
		stmt.Else = p.block()
	}
	p.closeBlock(tEnd, open)
	return stmt
}

// loopState describes the innermost loop of a function.
type loopState struct {
	inside        bool
	firstContinue Pos
}

func (p *parser) loopBody(context string, vars ...*Local) Block {
	open := p.expect(tDo, context)
	outer := p.fn.loop
	p.fn.loop = loopState{inside: true}
	body := p.block(vars...)
	p.fn.loop = outer
	p.closeBlock(tEnd, open)
	return body
}

func (p *parser) forStmt() Stmt {
	start := p.take().Pos
	vars := p.annotatedLocals()
	if len(vars) > 1 || !p.accept(tAssign) {
		p.expect(tIn, "for loop")
		values := p.exprList()
		return &GenericFor{start, vars, values, p.loopBody("for loop", vars...)}
	}

	stmt := &NumericFor{Pos: start, Var: vars[0], From: p.expr()}
	p.expect(tComma, "index range")
	stmt.To = p.expr()
	if p.accept(tComma) {
		stmt.Step = p.expr()
	}
	stmt.Body = p.loopBody("for loop", vars...)
	return stmt
}

func (p *parser) repeatStmt() Stmt {
	open := p.take()
	mark := p.scope.open()
	outer := p.fn.loop
	p.fn.loop = loopState{inside: true}
	body := p.statements()
	p.closeBlock(tUntil, open)
	if jump := p.fn.loop.firstContinue; jump != (Pos{}) {
		p.scope.markSkipped(mark, &skip{jump, p.tok.Pos})
	}
	p.fn.loop = outer
	cond := p.expr()
	p.scope.close(mark)
	return &Repeat{open.Pos, body, cond}
}

// declaration reads a statement from its "local" or "const" on.
func (p *parser) declaration(start Pos) Stmt {
	if p.peek().kind == tFunction {
		return p.localFunction(start, p.take().kind != tLocal)
	}
	return p.variables(start)
}

func (p *parser) variables(start Pos) *LocalStmt {
	isConst := p.take().kind != tLocal
	stmt := p.localStmts.put(LocalStmt{Pos: start, Locals: p.annotatedLocals()})
	if p.accept(tAssign) {
		stmt.Values = p.exprList()
	}
	if isConst {
		if !fills(stmt.Values, len(stmt.Locals)) {
			p.failf(start, "Missing initializer in const declaration")
		}
		for _, local := range stmt.Locals {
			local.Const = true
		}
	}
	p.scope.declare(stmt.Locals...)
	return stmt
}

// fills reports whether values may yield exactly n results.
func fills(values []Expr, n int) bool {
	if len(values) > 0 {
		switch values[len(values)-1].(type) {
		case *Call, *MethodCall, *Vararg:
			return true
		}
	}
	return len(values) == n
}

// exprStmt reads a call or an assignment.
func (p *parser) exprStmt() Stmt {
	start := p.tok.Pos
	first := p.suffixedExpr()
	switch first.(type) {
	case *Call, *MethodCall:
		return p.callStmts.put(CallStmt{start, first})
	}

	switch p.tok.kind {
	case tCompound:
		p.assignTo(first)
		op := p.take().op
		return &CompoundAssign{start, op, first, p.expr()}
	case tAssign, tComma:
	default:
		p.failf(start, incompleteStatement)
	}

	mark := p.exprs.begin()
	for target := first; ; target = p.suffixedExpr() {
		p.assignTo(target)
		p.exprs.add(target)
		if !p.accept(tComma) {
			break
		}
	}
	targets := p.exprs.end(mark)
	p.expect(tAssign, "assignment")
	return p.assigns.put(Assign{start, targets, p.exprList()})
}
