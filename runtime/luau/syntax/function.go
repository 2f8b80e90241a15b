package syntax

// functionState describes the function being read.
type functionState struct {
	*Function
	loop loopState
}

// functionStmt reads "function a.b:c() end". Attributes may have come between
// start and the keyword.
func (p *parser) functionStmt(start Pos) Stmt {
	open := p.take()
	outer := p.descend()
	name := p.name("function name")
	target := p.resolve(name)
	method := false
	for !method && (p.tok.kind == tDot || p.tok.kind == tColon) {
		context := "field name"
		if method = p.take().kind == tColon; method {
			context = "method name"
		}
		name = p.name(context)
		target = p.fields.put(Field{target.Start(), target, name.text, name.Line})
		p.sink()
		p.nest("function name")
	}
	p.ascend(outer)
	p.assignTo(target)

	fn := &Function{Pos: start, Name: name.text}
	if method {
		fn.Params = []*Local{{Pos: name.Pos, Name: "self", Owner: fn}}
	}
	return &FunctionStmt{start, target, p.functionBody(fn, open)}
}

// localFunction reads the rest of a declaration from its "function" on.
func (p *parser) localFunction(start Pos, isConst bool) *LocalFunction {
	open := p.take()
	fn := &Function{Pos: open.Pos}
	if open.Line == start.Line {
		open.Column = start.Column // the "end" lines up with "local"
	}
	local := p.newLocal(p.name("variable name"))
	local.Const = isConst
	fn.Name = local.Name
	p.scope.declare(local)
	return &LocalFunction{start, local, p.functionBody(fn, open)}
}

// functionBody completes fn from its generics to its "end".
func (p *parser) functionBody(fn *Function, open token) *Function {
	outer := p.descend()
	p.skipGenerics(false)

	// Annotations belong to the function around this one: no parameter is in
	// scope in them.
	mark := p.localLists.begin()
	for _, self := range fn.Params {
		p.localLists.add(self)
	}
	paren := p.expect(tLParen, "function")
	for more := p.tok.kind != tRParen; more; more = p.accept(tComma) {
		if fn.Vararg = p.accept(tEllipsis); fn.Vararg {
			p.skipVarargAnnotation()
			break
		}
		param := p.annotatedLocal()
		param.Owner = fn
		p.localLists.add(param)
	}
	fn.Params = p.localLists.end(mark)
	p.close(tRParen, paren)
	p.skipReturnAnnotation()

	around := p.fn
	p.fn = functionState{Function: fn}
	fn.Body = p.block(fn.Params...)
	p.fn = around
	fn.EndLine = p.tok.Line
	p.closeBlock(tEnd, open)
	p.ascend(outer)
	return fn
}
