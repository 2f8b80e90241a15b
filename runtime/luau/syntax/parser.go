package syntax

import "fmt"

const (
	// maxNesting is Luau's limit on open blocks, expressions and types. Each link
	// of a chain such as a+b+c or a.b.c counts while the chain lasts.
	maxNesting = 1000

	// MaxDepth bounds the nodes on a path from the chunk to a leaf. Nesting alone
	// does not: a finished chain can be the first operand of the next.
	MaxDepth = 4000
)

type parser struct {
	arena
	lex     lexer
	tok     token
	prevEnd Pos // where the token before tok ends

	chunk  *Function
	fn     functionState
	scope  scope
	module module

	nesting int
	depth   int // of the node being read
	deepest int // of any node in the expression being read

	// misaligned is the latest block whose closing keyword did not line up with
	// it, and so probably belongs to a block around it.
	misaligned token
}

// Parse reads a chunk, which is a vararg function. Any error is an [*Error].
// The tree shares the memory of source.
func Parse(source string) (chunk *Function, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			chunk, err = nil, r
		default:
			panic(r)
		}
	}()

	chunk = &Function{Pos: Pos{1, 1}, Vararg: true}
	p := &parser{lex: newLexer(source), chunk: chunk}
	p.fn.Function = chunk
	p.scope.visible = map[string]int{}
	p.next()
	chunk.Body = p.statements()
	if p.tok.kind != tEOF {
		p.failf(p.tok.Pos, "Expected <eof>, got %s", p.tok)
	}
	if p.module.table != nil {
		chunk.Body = append(chunk.Body, p.returnExports())
	}
	chunk.EndLine = p.tok.Line
	return chunk, nil
}

// failf abandons the parse.
func (p *parser) failf(at Pos, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if p.tok.kind == tNonASCII {
		message += "; " + explainCharacter(p.tok.text)
	}
	panic(&Error{at, message})
}

func (p *parser) next() {
	p.prevEnd = p.lex.pos()
	p.lex.scan(&p.tok)
}

// take moves on, and returns the token that it leaves.
func (p *parser) take() token {
	t := p.tok
	p.next()
	return t
}

// peek returns the token after the current one.
func (p *parser) peek() (t token) {
	ahead := p.lex
	ahead.scan(&t)
	return t
}

func (p *parser) accept(k kind) bool {
	if p.tok.kind != k {
		return false
	}
	p.next()
	return true
}

// atWord reports whether the token is the given name, which is a keyword only
// in some places.
func (p *parser) atWord(word string) bool {
	return p.tok.kind == tName && p.tok.text == word
}

func (p *parser) expect(k kind, context string) token {
	if p.tok.kind != k {
		p.failf(p.tok.Pos, "Expected '%s' when parsing %s, got %s", spelling[k], context, p.tok)
	}
	return p.take()
}

// name reads an identifier. The context for the message may be empty.
func (p *parser) name(context string) token {
	if p.tok.kind != tName {
		if context != "" {
			context = " when parsing " + context
		}
		p.failf(p.tok.Pos, "Expected identifier%s, got %s", context, p.tok)
	}
	return p.take()
}

// close reads the bracket that matches open.
func (p *parser) close(k kind, open token) {
	if !p.accept(k) {
		p.failUnclosed(k, open, "")
	}
}

// closeBlock reads the keyword that ends the block which open began.
func (p *parser) closeBlock(k kind, open token) {
	if p.tok.kind != k {
		hint := ""
		if p.misaligned.Line > open.Line {
			hint = fmt.Sprintf("; did you forget to close %s at line %d?", p.misaligned, p.misaligned.Line)
		}
		p.failUnclosed(k, open, hint)
	}
	if p.tok.Line != open.Line && p.tok.Column != open.Column && p.misaligned.Line < open.Line {
		p.misaligned = open
	}
	p.next()
}

func (p *parser) failUnclosed(k kind, open token, hint string) {
	unit, place := "line", open.Line
	if open.Line == p.tok.Line {
		unit, place = "column", open.Column
	}
	p.failf(p.tok.Pos, "Expected '%s' (to close %s at %s %d), got %s%s", spelling[k], open, unit, place, p.tok, hint)
}

// nest counts one more level of the given construct. The caller restores
// p.nesting.
func (p *parser) nest(construct string) {
	if p.nesting++; p.nesting > maxNesting {
		p.failTooDeep(construct)
	}
}

func (p *parser) failTooDeep(construct string) {
	p.failf(p.tok.Pos, "Exceeded allowed recursion depth; simplify your %s to make the code compile", construct)
}

// level is the state that ascend restores.
type level struct{ nesting, deepest int }

// descend starts a subtree.
func (p *parser) descend() level {
	outer := level{p.nesting, p.deepest}
	p.depth++
	p.deepest = p.depth
	return outer
}

// sink records that the subtree so far becomes the child of a new node.
func (p *parser) sink() {
	if p.deepest++; p.deepest > MaxDepth {
		p.failTooDeep("expression")
	}
}

func (p *parser) ascend(outer level) {
	p.depth--
	p.nesting = outer.nesting
	p.deepest = max(p.deepest, outer.deepest)
}
