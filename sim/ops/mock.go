package ops

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/sandstore/sandstore/stores/wire"
)

// mockSections are the members of what MockDataStoreService:ExportToJSON
// returns. The global store holds keys; the others hold names, then scopes, then keys.
var mockSections = map[string]Place{
	"GlobalDataStore":  {Name: wire.GlobalStoreName, Scope: wire.GlobalStoreScope},
	"DataStore":        {},
	"OrderedDataStore": {Kind: Kind(wire.Ordered)},
}

// isMock tells that export from JSON Lines by its first member.
func isMock(text []byte) bool {
	tokens := json.NewDecoder(bytes.NewReader(text))
	first, _ := tokens.Token() // an error gives no token
	second, _ := tokens.Token()
	name, _ := second.(string)
	_, known := mockSections[name]
	return first == json.Delim('{') && known || first == json.Delim('[') && second == json.Delim(']')
}

// mockReader walks a document whose syntax is valid.
type mockReader struct {
	archive
	tokens *json.Decoder
	lines  lineCounter
}

// readMock reads the export of the whole service, or of the one store at into.
func readMock(text []byte, into *Place) (*archive, error) {
	if err := checkSyntax(text); err != nil {
		return nil, err
	}
	r := &mockReader{tokens: json.NewDecoder(bytes.NewReader(text)), lines: lineCounter{text: text}}
	if into != nil {
		return &r.archive, r.keys(*into)
	}
	return &r.archive, r.members("the export", func(section string) error {
		place, known := mockSections[section]
		if !known {
			return atLine(r.line(), fmt.Errorf("%q is none of GlobalDataStore, DataStore and OrderedDataStore", section))
		} else if place.Name != "" {
			return r.keys(place)
		}
		return r.members(section, func(name string) error {
			return r.members(fmt.Sprintf("the store %q", name), func(scope string) error {
				if scope == "" {
					return atLine(r.line(), wire.NameEmpty.New("scope"))
				}
				return r.keys(Place{Kind: place.Kind, Name: Text(name), Scope: Text(scope)})
			})
		})
	})
}

func (r *mockReader) line() int { return r.lines.at(int(r.tokens.InputOffset())) }

func (r *mockReader) keys(place Place) error {
	return r.members(place.String(), func(key string) error {
		item := numbered{Item{Place: place, Key: Text(key)}, r.line()}
		err := r.tokens.Decode(&item.Value)
		r.items = append(r.items, item)
		return err
	})
}

// members has visit read the value of each member of an object. Luau writes an
// empty one as [].
func (r *mockReader) members(what string, visit func(name string) error) error {
	open, _ := r.tokens.Token()
	if open != json.Delim('{') && (open != json.Delim('[') || r.tokens.More()) {
		return atLine(r.line(), fmt.Errorf("%s must be an object", what))
	}
	for r.tokens.More() {
		name, err := r.tokens.Token()
		if err == nil {
			err = visit(name.(string))
		}
		if err != nil {
			return err
		}
	}
	_, err := r.tokens.Token()
	return err
}
