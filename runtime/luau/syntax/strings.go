package syntax

const (
	unfinishedString = "Malformed string; did you forget to finish it?"
	doubleBrace      = `Double braces are not permitted within interpolated strings; did you mean '\{'?`
	missingBacktick  = "Malformed interpolated string; did you forget to add a '`'?"
	missingBrace     = "Malformed interpolated string; did you forget to add a '}'?"
)

func (p *parser) stringLiteral() *String {
	start := p.tok.Pos
	return p.strings.put(String{start, p.text("String literal contains malformed escape sequence")})
}

// text reads the value of a token of any string kind.
func (p *parser) text(complaint string) string {
	if p.tok.kind == tLongString {
		return longStringValue(p.take().text)
	}
	value, ok := unescape(p.tok.text)
	if !ok {
		p.failf(p.tok.Pos, "%s", complaint)
	}
	p.next()
	return value
}

func (p *parser) interpolation() Expr {
	e := &Interpolation{Pos: p.tok.Pos}
	for {
		part := p.tok
		p.tok.Pos = e.Pos // a bad escape is reported where the string starts
		e.Strings = append(e.Strings, p.text("Interpolated string literal contains malformed escape sequence"))
		if part.kind == tInterpEnd {
			return e
		}

		switch p.tok.kind {
		case tInterpMid, tInterpEnd:
			p.failf(part.Pos, "Malformed interpolated string, expected expression inside '{}'")
		case tBrokenString:
			p.failf(part.Pos, missingBacktick)
		}
		e.Values = append(e.Values, p.expr())

		switch p.tok.kind {
		case tInterpMid, tInterpEnd:
		case tDoubleBrace:
			p.failf(part.Pos, doubleBrace)
		case tEOF:
			p.failf(p.prevEnd, missingBrace)
		case tBrokenString:
			if p.lex.inInterpolation() {
				p.failf(p.tok.Pos, missingBrace)
			}
			p.failf(p.tok.Pos, missingBacktick)
		default:
			p.failf(part.Pos, "Malformed interpolated string, got %s", p.tok)
		}
	}
}
