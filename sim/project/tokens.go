package project

import "strings"

type tokenKind uint8

const (
	symbol tokenKind = iota
	word
	literal // a string, without its quotes
	opening // the text before the first { of an interpolated string
)

type token struct {
	kind tokenKind
	text string
}

// tokens is just enough of Luau's lexis to see which files a script names. It
// accepts any text: syntax errors are for the compiler to report.
type tokens []token

func tokenize(source string) (list tokens) {
	var braces []byte // for each open {, the quote that it interrupts, or 0
	for i := 0; i < len(source); {
		start, c := i, source[i]
		i++
		if c == '{' {
			braces = append(braces, 0)
		} else if last := len(braces) - 1; c == '}' && last >= 0 {
			c, braces = braces[last], braces[:last]
		}
		switch closer := longBracket(source[start:]); {
		case source[start] <= ' ':
		case strings.HasPrefix(source[start:], "--"):
			if closer = longBracket(source[i+1:]); closer == "" {
				closer = "\n"
			}
			i = skipPast(source, i, closer)
		case closer != "":
			i = skipPast(source, start+len(closer), closer)
			list = append(list, token{literal, strings.TrimSuffix(source[start+len(closer):i], closer)})
		case c == '"' || c == '\'' || c == '`':
			for ; i < len(source) && source[i] != c && (c != '`' || source[i] != '{'); i++ {
				if source[i] == '\\' && i+1 < len(source) {
					i++
				}
			}
			t := token{literal, unescape.Replace(source[start+1 : i])}
			if i < len(source) && source[i] == '{' {
				t.kind, braces = opening, append(braces, c)
			}
			list, i = append(list, t), i+1
		case isWordByte(c):
			for i < len(source) && isWordByte(source[i]) {
				i++
			}
			list = append(list, token{word, source[start:i]})
		default:
			if strings.IndexByte(".:=", c) >= 0 && i < len(source) && source[i] == c {
				i++
			}
			list = append(list, token{symbol, source[start:i]})
		}
	}
	return list
}

var unescape = strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`)

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// longBracket returns what closes the long bracket that text starts with, or "".
func longBracket(text string) string {
	rest, ok := strings.CutPrefix(text, "[")
	if !ok {
		return ""
	}
	if after := strings.TrimLeft(rest, "="); strings.HasPrefix(after, "[") {
		return "]" + rest[:len(rest)-len(after)] + "]"
	}
	return ""
}

// at returns token i, or an empty one beyond either end.
func (t tokens) at(i int) token {
	if i < 0 || i >= len(t) {
		return token{}
	}
	return t[i]
}

// is reports whether token i is the word or symbol text.
func (t tokens) is(i int, text string) bool { return t.at(i).kind <= word && t.at(i).text == text }

// step reads one step down or up the tree at i: .Name, ["Name"] or a method such
// as :WaitForChild("Name"). It returns the index after it, or i if there is none.
func (t tokens) step(i int) (name string, next int) {
	switch method := t.at(i + 1).text; {
	case t.is(i, ".") && t.at(i+1).kind == word:
		return t[i+1].text, i + 2
	case t.is(i, "[") && t.at(i+1).kind == literal && t.is(i+2, "]"):
		return t[i+1].text, i + 3
	case !t.is(i, ":"):
	case !strings.EqualFold(method, "WaitForChild") && !strings.EqualFold(method, "FindFirstChild") && method != "GetService":
	case t.at(i+2).kind == literal:
		return t[i+2].text, i + 3
	case t.at(i+3).kind == literal && t.is(i+4, ")"):
		return t[i+3].text, i + 5
	case t.at(i+3).kind == literal && t.is(i+4, ",") && t.is(i+6, ")") && !t.is(i+5, "true"):
		return t[i+3].text, i + 7
	}
	return "", i
}

// assigned returns the variable that is given the expression at i, or "".
func (t tokens) assigned(i int) string {
	if t.is(i-3, ":") && t.is(i-5, "local") { // a type annotation
		return t.at(i - 4).text
	}
	if t.is(i-1, "=") && t.at(i-2).kind == word && !t.is(i-3, ".") && !t.is(i-3, ",") && !t.is(i-3, "{") {
		return t[i-2].text
	}
	return ""
}
