package ops

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// archive is a file to import, whose items are not yet checked.
type archive struct {
	header
	items []numbered
}

// numbered is an item with the line on which it stands.
type numbered struct {
	Item
	line int
}

func atLine(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }

// DecodeText turns a file's bytes into UTF-8 without a byte order mark.
func DecodeText(raw []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, err
	}
	number := 0
	for line := range bytes.Lines(text) {
		if number++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, atLine(number, errors.New("it is not UTF-8 text; save the file as UTF-8"))
		}
	}
	return text, nil
}

// readLines reads JSON Lines. A record may also be spread over several lines,
// as jq prints it.
func readLines(text []byte) (*archive, error) {
	a := new(archive)
	lines := lineCounter{text: text}
	records := json.NewDecoder(bytes.NewReader(text))
	for {
		rest := bytes.TrimLeft(text[records.InputOffset():], " \t\r\n")
		if len(rest) == 0 {
			return a, nil
		}
		line := lines.at(len(text) - len(rest))
		var raw json.RawMessage
		err := records.Decode(&raw)
		if err == nil {
			err = a.add(raw, line)
		}
		if err != nil {
			return nil, atLine(line, plainly(err))
		}
	}
}

func (a *archive) add(raw []byte, line int) error {
	if raw[0] != '{' {
		return errors.New(`a record is an object, such as {"name":"PlayerData","key":"User_1","value":5}, with one on each line`)
	}
	var record struct {
		header
		Item
	}
	if err := strictly(raw, &record); err != nil {
		return err
	}
	switch {
	case record.header == header{}:
		a.items = append(a.items, numbered{record.Item, line})
	case record.Format > archiveFormat:
		return fmt.Errorf("a newer Sandstore wrote this export (format %d; this one reads format %d)", record.Format, archiveFormat)
	case record.Format < 1 || record.Name != "" || record.Value != "":
		return errors.New(`"sandstore", "clock", "snapshot" and "lifetimeUsers" belong to an export's first line`)
	case record.LifetimeUsers < 0 || record.LifetimeUsers > 1<<31-1:
		return fmt.Errorf("an experience cannot have %d users", record.LifetimeUsers)
	case record.Clock >= a.Clock: // several exports may have been joined
		a.header = record.header
	}
	return nil
}

// strictly decodes a value, and refuses fields that it does not know.
func strictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// plainly rewords an error of package json for somebody who knows nothing of Go.
func plainly(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%q cannot hold this %s", wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:], wrong.Value)
	}
	return errors.New(strings.TrimPrefix(err.Error(), "json: "))
}

// checkSyntax names the place at which a JSON document goes wrong.
func checkSyntax(text []byte) error {
	err := json.Unmarshal(text, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := text[:max(0, syntax.Offset-1)]
		line, column := bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])+1
		return fmt.Errorf("line %d, column %d: %w", line, column, err)
	}
	return err
}

// lineCounter finds the lines of offsets that never decrease.
type lineCounter struct {
	text           []byte
	offset, breaks int
}

func (c *lineCounter) at(offset int) int {
	c.breaks += bytes.Count(c.text[c.offset:offset], []byte("\n"))
	c.offset = offset
	return c.breaks + 1
}
