package syntax

import (
	"strings"
	"unicode/utf8"
)

// lexer cuts the source into tokens. A copy of it can read ahead without
// disturbing the original.
type lexer struct {
	src       string
	offset    int
	line      int
	lineStart int
	interp    interpolation
}

// interpolation tells the "}" that resumes an interpolated string from the one
// that closes a table. It is the zero value outside such a string.
type interpolation struct {
	outer  *interpolation
	braces int // open tables since the string was left
}

func newLexer(src string) lexer {
	l := lexer{src: src, line: 1}
	if strings.HasPrefix(src, "#!") {
		l.skipLine()
	}
	return l
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return c|0x20-'a' < 26 || c == '_' }
func isSpace(c byte) bool  { return c == ' ' || c-'\t' < 5 }

func (l *lexer) pos() Pos { return Pos{l.line, l.offset - l.lineStart + 1} }

// at returns the byte n places ahead, or 0 past the end.
func (l *lexer) at(n int) byte {
	if i := l.offset + n; i < len(l.src) {
		return l.src[i]
	}
	return 0
}

// step moves over one byte, which may be a line break.
func (l *lexer) step() {
	if l.src[l.offset] == '\n' {
		l.line++
		l.lineStart = l.offset + 1
	}
	l.offset++
}

func (l *lexer) skipSpace() {
	for isSpace(l.at(0)) {
		l.step()
	}
}

func (l *lexer) skipLine() {
	for l.offset < len(l.src) && l.src[l.offset] != '\n' && l.src[l.offset] != '\r' {
		l.offset++
	}
}

// scan reads the next token into t.
func (l *lexer) scan(t *token) {
	for {
		l.skipSpace()
		*t = token{Pos: l.pos()}
		if l.at(0) != '-' || l.at(1) != '-' {
			break
		}
		l.offset += 2
		if level, ok := l.longBracket(); !ok {
			l.skipLine()
		} else if _, closed := l.longText(level); !closed {
			t.kind = tBrokenComment
			return
		}
	}

	switch c := l.at(0); {
	case isLetter(c):
		t.text = l.word()
		t.kind, t.op = classify(t.text)
	case isDigit(c), c == '.' && isDigit(l.at(1)):
		t.kind, t.text = tNumber, l.number()
	case c == '"', c == '\'':
		t.kind, t.text = l.quoted(c)
	case c == '[' && (l.at(1) == '[' || l.at(1) == '='):
		t.kind, t.text = l.longString()
	case c == '`':
		t.kind, t.text = l.interpolated(tInterpBegin, tInterpWhole)
	case c == '}' && l.inInterpolation():
		l.interp = *l.interp.outer
		t.kind, t.text = l.interpolated(tInterpMid, tInterpEnd)
	case c == '@' && l.at(1) != '[':
		l.offset++
		if t.kind = tAttribute; isLetter(l.at(0)) {
			t.text = l.word()
		}
	case c >= utf8.RuneSelf:
		_, size := utf8.DecodeRuneInString(l.src[l.offset:])
		t.kind, t.text = tNonASCII, l.take(size)
	case l.offset < len(l.src):
		l.symbol(t)
	}
}

// inInterpolation reports whether a "}" would resume an interpolated string.
func (l *lexer) inInterpolation() bool {
	return l.interp.outer != nil && l.interp.braces == 0
}

func (l *lexer) take(n int) string {
	l.offset += n
	return l.src[l.offset-n : l.offset]
}

func (l *lexer) symbol(t *token) {
	rest := l.src[l.offset:]
	for _, s := range symbols[rest[0]] {
		if len(s.text) > 1 && !strings.HasPrefix(rest, s.text) {
			continue
		}
		t.kind, t.op, t.text = s.kind, s.op, l.take(len(s.text))
		switch s.kind {
		case tLBrace:
			l.interp.braces++
		case tRBrace:
			l.interp.braces--
		}
		return
	}
	t.kind, t.text = tStray, l.take(1)
}

func (l *lexer) word() string {
	n := 0
	for c := l.at(n); isLetter(c) || isDigit(c); c = l.at(n) {
		n++
	}
	return l.take(n)
}

// number takes all that looks like part of a number, so that "1x" is one
// malformed token.
func (l *lexer) number() string {
	start := l.offset
	for c := l.at(0); isDigit(c) || c == '.' || c == '_'; c = l.at(0) {
		l.offset++
	}
	if l.at(0)|0x20 == 'e' && (l.at(1) == '+' || l.at(1) == '-') {
		l.offset += 2
	}
	l.word()
	return l.src[start:l.offset]
}

// textUntil moves to the first unescaped a or b on the line, and returns the
// text before it.
func (l *lexer) textUntil(a, b byte) (text string, found bool) {
	start := l.offset
	for {
		switch l.at(0) {
		case a, b:
			return l.src[start:l.offset], true
		case 0, '\r', '\n':
			return "", false
		case '\\':
			l.skipEscape()
		default:
			l.offset++
		}
	}
}

func (l *lexer) skipEscape() {
	l.offset++
	switch c := l.at(0); {
	case c == 'z':
		l.offset++
		l.skipSpace()
	case c == '\r' && l.at(1) == '\n', c == 'u' && l.at(1) == '{':
		l.offset++
		l.step()
	case c != 0:
		l.step()
	}
}

func (l *lexer) quoted(quote byte) (kind, string) {
	l.offset++
	text, found := l.textUntil(quote, quote)
	if !found {
		return tBrokenString, ""
	}
	l.offset++
	return tString, text
}

// interpolated reads a stretch of text in a backtick string. Its kind depends
// on whether a value follows.
func (l *lexer) interpolated(beforeValue, last kind) (kind, string) {
	l.offset++
	text, found := l.textUntil('`', '{')
	switch {
	case !found:
		return tBrokenString, ""
	case l.take(1) == "`":
		return last, text
	case l.at(0) == '{':
		return tDoubleBrace, ""
	}
	outer := l.interp
	l.interp = interpolation{outer: &outer}
	return beforeValue, text
}

func (l *lexer) longString() (kind, string) {
	if level, ok := l.longBracket(); ok {
		if text, closed := l.longText(level); closed {
			return tLongString, text
		}
	}
	return tBrokenString, ""
}

// longBracket reads an opening such as "[==[", and counts its equals signs.
func (l *lexer) longBracket() (level int, ok bool) {
	if l.at(0) != '[' {
		return 0, false
	}
	l.offset++
	level = l.equalsSigns()
	if l.at(0) != '[' {
		return 0, false
	}
	l.offset++
	return level, true
}

// longText reads up to and over the closing bracket of the given level.
func (l *lexer) longText(level int) (text string, closed bool) {
	start := l.offset
	for l.offset < len(l.src) {
		end := l.offset
		l.step()
		if l.src[end] == ']' && l.equalsSigns() == level && l.at(0) == ']' {
			l.offset++
			return l.src[start:end], true
		}
	}
	return "", false
}

func (l *lexer) equalsSigns() int {
	start := l.offset
	for l.at(0) == '=' {
		l.offset++
	}
	return l.offset - start
}
