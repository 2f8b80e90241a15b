// Package syntax turns Luau source into a tree with its names resolved.
//
// [Parse] is the entry point, and ast.go lists the nodes. The lexer (lexer.go,
// with literal.go for the values of numbers and strings) hands out one token at
// a time to a recursive-descent parser (parser.go, stmt.go, expr.go,
// function.go). Types are checked for form and dropped (types.go), as are
// attributes (attribute.go). Names are bound to their declarations as they are
// read (scope.go), so one pass does everything, in linear time. Exported values
// become plain statements (export.go).
//
// Parsing stops at the first error, whose wording and line are those of Luau
// 0.735. Where a character outside ASCII is at fault, the message goes on to
// name it (unicode.go). The experimental classes and integer literals are
// refused.
//
// No tree is deeper than [MaxDepth], so a consumer may recurse freely.
package syntax
