package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// pastedCharacter is a family of characters that word processors, web pages
// and keyboards put in place of ASCII.
type pastedCharacter struct {
	members string
	name    string
	meant   string
}

var pastedCharacters = []pastedCharacter{
	{"“”‟", "a curly double quote", `"`},
	{"„", "a low double quote", ""},
	{"‘’‛", "a curly single quote", "'"},
	{"´", "an acute accent", "'"},
	{"«»", "an angle quote", ""},
	{"\u00a0\u2007\u202f", "a no-break space", " "},
	{"\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u205f", "a typographic space", " "},
	{"\u3000", "a full-width space", ""},
	{"\u200b\u200c\u200d\u2060", "a zero-width character", ""},
	{"\u2028\u2029", "a line or paragraph separator", " "},
	{"\ufeff", "a byte order mark", ""},
	{"\u00ad", "a soft hyphen", ""},
	{"‐‑‒–", "a typographic dash", "-"},
	{"—", "an em dash", ""},
	{"−", "a minus sign", "-"},
	{"×", "a multiplication sign", "x"},
	{"…", "an ellipsis", ""},
	{"≠≤≥÷", "a mathematical sign", ""},
}

func identify(r rune) pastedCharacter {
	for _, c := range pastedCharacters {
		if strings.ContainsRune(c.members, r) {
			return c
		}
	}
	switch {
	case '！' <= r && r <= '～':
		return pastedCharacter{name: "a full-width character", meant: string(r - '！' + '!')}
	case unicode.IsLetter(r):
		return pastedCharacter{name: "a letter outside ASCII"}
	case !unicode.IsGraphic(r):
		return pastedCharacter{name: "an invisible character"}
	}
	return pastedCharacter{name: "a character outside ASCII"}
}

// NameCharacter says what a character outside ASCII is, as in "a no-break space".
func NameCharacter(r rune) string { return identify(r).name }

// describeCharacter is Luau's wording for a character that starts no token.
func describeCharacter(text string) string {
	if !utf8.ValidString(text) {
		return "invalid UTF-8 sequence"
	}
	r, _ := utf8.DecodeRuneInString(text)
	if meant := identify(r).meant; meant != "" {
		return fmt.Sprintf("Unicode character U+%x (did you mean '%s'?)", r, meant)
	}
	return fmt.Sprintf("Unicode character U+%x", r)
}

// explainCharacter names the character, since it is often invisible or looks
// just like the right one.
func explainCharacter(text string) string {
	if !utf8.ValidString(text) {
		return fmt.Sprintf("byte 0x%02X is not UTF-8", text[0])
	}
	r, _ := utf8.DecodeRuneInString(text)
	return fmt.Sprintf("%#U is %s, which is allowed only in strings and comments", r, identify(r).name)
}
