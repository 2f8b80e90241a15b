package bindings

import "github.com/sandstore/sandstore/runtime/luau/syntax"

// NameCharacter says what a character outside ASCII is, in the words of a syntax
// error, so that messages about other files can match those about scripts.
func NameCharacter(r rune) string { return syntax.NameCharacter(r) }
