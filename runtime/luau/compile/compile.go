// Package compile turns Luau source into functions for package vm.
//
// It makes one pass over the tree of package syntax. Each function gets registers as on a stack:
// locals first, temporaries above them. Constants are folded on the way, and a local that only ever
// holds a constant takes no register. Three things are settled afterwards, by patching instructions:
// jumps, the size of a table that starts as {}, and which globals the chunk never assigns.
//
// The order of evaluation, the line of each error and the size of each new table follow the reference
// compiler, because scripts can observe them.
package compile

import (
	"errors"
	"fmt"

	"github.com/sandstore/sandstore/runtime/luau/syntax"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// Error is a syntax error, or a limit of the language that the source exceeds.
type Error struct {
	Chunk        string
	Line, Column int
	Message      string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Chunk, e.Line, e.Message) }

// Source compiles a chunk. The name stands in its error messages. Any error is an [*Error].
func Source(name, source string) (main *vm.Proto, err error) {
	tree, err := syntax.Parse(source)
	if problem, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, &Error{name, problem.Line, problem.Column, problem.Message}
	}
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case *Error:
			main, err = nil, recovered
		default:
			panic(recovered)
		}
	}()
	c := &compiler{
		chunk:     &vm.Chunk{Name: name},
		variables: map[*syntax.Local]*variable{},
		folded:    map[syntax.Expr]folding{},
		globals:   map[string]*global{},
	}
	main = c.function(tree, nil).proto
	c.settleGlobals()
	return main, nil
}

// compiler holds what the functions of one chunk share.
type compiler struct {
	chunk     *vm.Chunk
	variables map[*syntax.Local]*variable
	folded    map[syntax.Expr]folding
	globals   map[string]*global
	reused    []site // the closure instructions that reuse their result
}

func (c *compiler) fail(at syntax.Pos, format string, args ...any) {
	panic(&Error{c.chunk.Name, at.Line, at.Column, fmt.Sprintf(format, args...)})
}

func (c *compiler) text(s string) vm.Value { return c.chunk.Strings.String(s) }

func (c *compiler) newCacheSlot() int32 {
	c.chunk.CacheSlots++
	return int32(c.chunk.CacheSlots - 1)
}
