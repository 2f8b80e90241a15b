// Package language answers an editor's questions about Luau as Sandstore runs it:
// [Check] finds a source's syntax error, and [Describe] lists all that it can name.
//
// Every name comes from the tables that servers run with. Classes carry their own
// help. Library functions do not, so library.txt annotates them, and a test fails
// for a line of it that names nothing.
package language

import (
	_ "embed"
	"errors"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/sandstore/sandstore/bindings"
)

// Problem is a syntax error. Both numbers count from 1, and Column counts UTF-16
// code units, as browsers do.
type Problem struct {
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

// Check returns the first reason why a source does not compile, or nil.
func Check(source string) *Problem {
	found, ok := errors.AsType[*bindings.SyntaxError](bindings.CheckSyntax(source))
	if !ok {
		return nil
	}
	line := source
	for range found.Line - 1 {
		_, line, _ = strings.Cut(line, "\n")
	}
	before := line[:min(max(found.Column-1, 0), len(line))]
	return &Problem{found.Line, len(utf16.Encode([]rune(before))) + 1, found.Message}
}

// Reference is all that a script can name.
type Reference = bindings.Reference

// Describe returns the Reference, which callers share and must not change.
func Describe() *Reference { return describe() }

// library has lines of the form "path(signature) -- help".
//
//go:embed library.txt
var library string

var describe = sync.OnceValue(func() *Reference {
	r := bindings.Describe()
	for line := range strings.Lines(library) {
		declaration, help, _ := strings.Cut(strings.TrimSpace(line), " -- ")
		path, signature, _ := strings.Cut(declaration, "(")
		if m := find(&r, path); m != nil {
			m.Signature, m.Help = "("+signature, help
		}
	}
	return &r
})

// find returns a global, or the member of a library.
func find(r *Reference, path string) *bindings.Member {
	members, name := r.Globals, path
	if owner, member, ok := strings.Cut(path, "."); ok {
		members, name = r.Types["typeof("+owner+")"].Members, member
	}
	for i := range members {
		if members[i].Name == name {
			return &members[i]
		}
	}
	return nil
}
