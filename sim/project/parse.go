package project

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/sandstore/sandstore/bindings"
)

// maxTOMLSize is low because the parser takes time by the square of a table's keys.
const maxTOMLSize = 256 << 10

// ParseTOML returns the data of a TOML file. An error names the file and line.
func ParseTOML(file, text string) (map[string]any, error) {
	if len(text) > maxTOMLSize {
		return nil, fmt.Errorf("%s is larger than %d KB, the limit for a TOML file", file, maxTOMLSize>>10)
	}
	data := map[string]any{}
	err := toml.Unmarshal([]byte(text), &data)
	if err == nil {
		return data, nil
	}
	message := strings.TrimPrefix(err.Error(), "toml: ")
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := at.Position()
		return nil, parseError(file, text, line, column, message)
	}
	return nil, fmt.Errorf("%s: %s", file, message)
}

// parseError is a parser's message about a line and a column in bytes, both from 1.
// Parsers do not name a character that was pasted from a web page, so this does.
func parseError(file, text string, line, column int, message string) error {
	message, _, _ = strings.Cut(message, "\n") // it may quote an unclosed string
	if lines := strings.SplitN(text, "\n", line+1); line <= len(lines) {
		text = lines[line-1]
		if at := column - 1; at >= 0 && at < len(text) && text[at] >= utf8.RuneSelf && utf8.RuneStart(text[at]) {
			message = "unexpected " + nameFirst(text[at:])
		} else if at := strings.IndexFunc(text, isPasted); at >= 0 {
			message += "; the line holds " + nameFirst(text[at:])
		}
	}
	return fmt.Errorf("%s:%d: %s", file, line, message)
}

func isPasted(r rune) bool {
	return r >= utf8.RuneSelf && unicode.In(r, unicode.Zs, unicode.Cf, unicode.Pi, unicode.Pf, unicode.Pd)
}

func nameFirst(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	if size == 1 {
		return fmt.Sprintf("byte 0x%02X, which is not UTF-8", text[0])
	}
	return fmt.Sprintf("%#U, which is %s", r, bindings.NameCharacter(r))
}
