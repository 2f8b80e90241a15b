package syntax

import "strings"

const inType = "type annotation"

// skipTypeDeclaration reads an alias or a type function from its "type" on.
func (p *parser) skipTypeDeclaration() {
	p.next()
	if p.tok.kind != tFunction {
		p.name("type name")
		p.skipGenerics(true)
		p.expect(tAssign, "type alias")
		p.skipType()
		return
	}

	open := p.take()
	p.name("type function name")
	dropped, sealed := p.scope.dropped, p.scope.sealed
	p.scope.dropped, p.scope.sealed = true, len(p.scope.bindings)
	p.functionBody(&Function{}, open)
	p.scope.dropped, p.scope.sealed = dropped, sealed
}

// skipGenerics reads "<T, U...>", if it is there. Only aliases have defaults.
func (p *parser) skipGenerics(allowDefaults bool) {
	if p.tok.kind != tLess {
		return
	}
	open := p.take()
	seenPack, seenDefault := false, false
	for {
		p.name("")
		pack := p.accept(tEllipsis)
		if seenPack && !pack {
			p.failf(p.tok.Pos, "Generic types come before generic type packs")
		}
		seenPack = pack

		switch {
		case allowDefaults && p.accept(tAssign):
			seenDefault = true
			p.skipDefault(pack)
		case seenDefault && pack:
			p.failf(p.tok.Pos, "Expected default type pack after type pack name")
		case seenDefault:
			p.failf(p.tok.Pos, "Expected default type after type name")
		}

		if !p.accept(tComma) {
			break
		}
		if p.tok.kind == tGreater {
			p.failf(p.tok.Pos, "Expected type after ',' but got '>' instead")
		}
	}
	p.close(tGreater, open)
}

func (p *parser) skipDefault(pack bool) {
	start := p.tok.Pos
	switch {
	case !pack:
		p.skipType()
	case p.skipPack():
	case p.skipSimpleType(true) == plainType:
		p.failf(start, "Expected type pack after '=', got type")
	}
}

// skipVarargAnnotation reads what may follow the parameter "...".
func (p *parser) skipVarargAnnotation() {
	if p.accept(tColon) && (p.tok.kind == tEllipsis || !p.skipPack()) {
		p.skipType()
	}
}

// skipReturnAnnotation reads what may follow a function's parameters.
func (p *parser) skipReturnAnnotation() {
	if p.tok.kind == tArrow {
		p.failf(p.tok.Pos, "Function return type annotations are written after ':' instead of '->'")
	}
	if !p.accept(tColon) {
		return
	}
	p.skipReturnType()
	if p.tok.kind == tComma {
		p.failf(p.tok.Pos, "Expected a statement, got ','; did you forget to wrap the list of return types in parentheses?")
	}
}

// skipInstantiation reads "<<T, U>>", if it is there.
func (p *parser) skipInstantiation() bool {
	if p.tok.kind != tLess || p.peek().kind != tLess {
		return false
	}
	open := p.take()
	p.skipTypeArgs()
	p.close(tGreater, open)
	return true
}

// typeShape says what a stretch of type syntax turned out to be.
type typeShape uint8

const (
	plainType  typeShape = iota
	typeOrPack           // (T)
	typePack             // (), (T, U), (...T)
)

func (p *parser) skipType() {
	start := p.tok.Pos
	if p.tok.kind != tPipe && p.tok.kind != tAmpersand {
		p.skipSimpleType(false)
	}
	p.skipTypeSuffix(start)
}

// skipTypeSuffix reads the rest of a union or an intersection.
func (p *parser) skipTypeSuffix(start Pos) {
	union, intersection := false, false
	for {
		switch {
		case p.accept(tQuestion):
			union = true
		case p.accept(tPipe):
			union = true
			p.skipSimpleType(false)
		case p.accept(tAmpersand):
			intersection = true
			p.skipSimpleType(false)
		case p.tok.kind == tEllipsis:
			p.failf(p.tok.Pos, "Unexpected '...' after type annotation")
		case union && intersection:
			p.failf(start, "Mixing union and intersection types is not allowed; consider wrapping in parentheses.")
		default:
			return
		}
	}
}

func (p *parser) skipSimpleType(allowPack bool) (shape typeShape) {
	outer := p.nesting
	p.nest(inType)
	switch start := p.tok.Pos; p.tok.kind {
	case tNil, tTrue, tFalse:
		p.next()
	case tString, tLongString:
		p.stringLiteral()
	case tName:
		p.skipNamedType()
	case tLBrace:
		p.skipTableType()
	case tLParen, tLess:
		p.nest(inType)
		shape = p.skipFunctionType(allowPack)
	case tInterpWhole, tInterpBegin:
		p.failf(start, "Interpolated string literals cannot be used as types")
	case tBrokenString:
		p.failf(start, unfinishedString)
	case tAttribute, tAttributeList:
		p.failf(start, "attributes are not allowed in declaration context")
	case tFunction:
		p.failf(start, "Using 'function' as a type annotation is not supported, "+
			"consider replacing with a function type annotation e.g. '(...any) -> ...any'")
	default:
		p.failf(p.prevEnd, "Expected type, got %s", p.tok)
	}
	p.nesting = outer
	return shape
}

func (p *parser) skipNamedType() {
	switch name := p.take(); {
	case p.accept(tDot):
		p.name("field name")
	case p.tok.kind == tEllipsis:
		p.failf(p.tok.Pos, "Unexpected '...' after type name; type pack is not allowed in this context")
	case name.text == "typeof":
		open := p.expect(tLParen, "typeof type")
		dropped := p.scope.dropped
		p.scope.dropped = true
		p.expr()
		p.scope.dropped = dropped
		p.close(tRParen, open)
		return
	}
	if p.tok.kind == tLess {
		p.skipTypeArgs()
	}
}

// skipTypeArgs reads "<A, B>", where each may be a pack.
func (p *parser) skipTypeArgs() {
	open := p.take()
	for more := p.tok.kind != tGreater; more; more = p.accept(tComma) {
		switch start := p.tok.Pos; {
		case p.skipPack():
		case p.tok.kind != tLParen:
			p.skipType()
		case p.skipSimpleType(true) != typePack:
			p.skipTypeSuffix(start)
		}
	}
	p.close(tGreater, open)
}

// skipPack reads "...T" or "T...", if one is there.
func (p *parser) skipPack() bool {
	switch {
	case p.accept(tEllipsis):
		p.skipType()
	case p.tok.kind == tName && p.peek().kind == tEllipsis:
		p.next()
		p.next()
	default:
		return false
	}
	return true
}

func (p *parser) atLabel() bool {
	return p.tok.kind == tName && p.peek().kind == tColon
}

func (p *parser) skipTableType() {
	p.nest(inType)
	open := p.take()
	seenIndexer := false
	for first := true; p.tok.kind != tRBrace; first = false {
		if (p.atWord("read") || p.atWord("write")) && !p.atLabel() {
			p.next()
		}
		if first && p.tok.kind != tLBracket && !p.atLabel() {
			p.skipType() // an array
			break
		}

		start := p.tok.Pos
		indexer := p.skipTableTypeKey()
		p.expect(tColon, "table field")
		p.skipType()
		if indexer && seenIndexer {
			p.failf(start, "Cannot have more than one table indexer")
		}
		seenIndexer = seenIndexer || indexer
		if !p.accept(tComma) && !p.accept(tSemicolon) {
			break
		}
	}
	p.close(tRBrace, open)
}

// skipTableTypeKey reads a property, name or ["name"], or an indexer, [Type].
func (p *parser) skipTableTypeKey() (indexer bool) {
	if p.tok.kind != tLBracket {
		p.name("table field")
		return false
	}
	const badName = `String literal contains malformed escape sequence or \0`
	open := p.take()
	indexer = p.tok.kind != tString && p.tok.kind != tLongString || p.peek().kind != tRBracket
	if indexer {
		p.skipType()
	} else if strings.Contains(p.text(badName), "\x00") {
		p.failf(open.Pos, badName)
	}
	p.close(tRBracket, open)
	return indexer
}

// typeList describes the types between a pair of parentheses.
type typeList struct {
	start    Pos
	count    int  // without the tail
	tail     bool // it ends in a pack
	labelled bool // some have names, so they must be parameters
}

func (p *parser) skipTypeList() typeList {
	open := p.expect(tLParen, "function parameters")
	list := typeList{start: open.Pos}
	for p.tok.kind != tRParen {
		if list.tail = p.skipPack(); list.tail {
			break
		}
		if p.atLabel() {
			list.labelled = true
			p.next()
			p.next()
		}
		p.skipType()
		list.count++
		if !p.accept(tComma) {
			break
		}
		if p.tok.kind == tRParen {
			p.failf(p.tok.Pos, "Expected type after ',' but got ')' instead")
		}
	}
	p.close(tRParen, open)
	return list
}

// skipFunctionType reads what starts like a function type: it may be no more
// than a type in parentheses, or a pack.
func (p *parser) skipFunctionType(allowPack bool) typeShape {
	generic := p.tok.kind == tLess
	p.skipGenerics(false)
	params := p.skipTypeList()
	if !generic && !params.labelled && p.tok.kind != tArrow && p.tok.kind != tColon {
		switch {
		case params.count == 1 && !params.tail:
			return typeOrPack
		case allowPack:
			return typePack
		case params.count == 0:
			p.failf(params.start, "Expected '->' after '()' when parsing function type; did you mean 'nil'?")
		}
	}
	p.skipArrow()
	return plainType
}

// skipArrow reads the "-> Results" of a function type.
func (p *parser) skipArrow() {
	if p.tok.kind == tColon {
		p.failf(p.tok.Pos, "Return types in function type annotations are written after '->' instead of ':'")
	}
	p.expect(tArrow, "function type")
	p.skipReturnType()
}

func (p *parser) skipReturnType() {
	outer := p.nesting
	p.nest(inType)
	if p.tok.kind == tLParen {
		switch list := p.skipTypeList(); {
		case list.labelled || p.tok.kind == tArrow:
			p.skipArrow()
		case list.count == 1:
			p.skipTypeSuffix(list.start)
		}
	} else if !p.skipPack() {
		p.skipType()
	}
	p.nesting = outer
}
