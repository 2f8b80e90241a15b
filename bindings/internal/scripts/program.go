// Package scripts turns a project's tree into a server's Instances, starts its
// Scripts, and is require.
//
// A [Program] is what the servers of a host share: the tree, and the code of each
// script once one of them has needed it. A [Runner] belongs to one server.
package scripts

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/compile"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// Program is a game's tree, with the code that has been compiled so far.
type Program struct {
	root     *protocol.Node
	starting []*protocol.Node
	compiled map[*protocol.Node]compilation
	notices  map[string]bool // so that a fleet gives each once
}

type compilation struct {
	code *vm.Proto
	err  error
}

// NewProgram returns the program of a tree, which may be nil for an empty game.
func NewProgram(root *protocol.Node) *Program {
	p := &Program{root: cmp.Or(root, protocol.Tree()), compiled: map[*protocol.Node]compilation{}, notices: map[string]bool{}}
	p.root.Walk(func(n *protocol.Node) {
		if n.Start > 0 {
			p.starting = append(p.starting, n)
		}
	})
	slices.SortStableFunc(p.starting, func(a, b *protocol.Node) int { return a.Start - b.Start })
	return p
}

// Check compiles the scripts that start by themselves, and reports whether all of
// them could be. Each that could not adds an event to out.
func (p *Program) Check(out *protocol.Output) bool {
	ok := true
	for _, n := range p.starting {
		if _, err := p.code(n); err != nil {
			ok = false
			describeSyntaxError(out.Add(protocol.Error), n, err)
		}
	}
	return ok
}

func describeSyntaxError(e *protocol.Event, n *protocol.Node, err error) {
	e.Cause, e.File, e.Text = protocol.Syntax, n.File, err.Error()
	if place, ok := errors.AsType[*compile.Error](err); ok {
		e.Line, e.Column, e.Text = place.Line, place.Column, place.Message
	}
}

func (p *Program) code(n *protocol.Node) (*vm.Proto, error) {
	c, ok := p.compiled[n]
	if !ok {
		c.code, c.err = compile.Source(n.File, n.Source)
		p.compiled[n] = c
	}
	return c.code, c.err
}
