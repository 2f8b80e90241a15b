package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/sandstore/sandstore/stores/wire"
)

// arguments are those of a command, each as JSON.
type arguments []json.RawMessage

// unpack reads the arguments into pointers, each given after its name. A name that
// ends in "?" may be nil, which leaves its value as it is.
func (a arguments) unpack(pairs ...any) error {
	for i := 0; 2*i < len(pairs); i++ {
		name, optional := strings.CutSuffix(pairs[2*i].(string), "?")
		if i >= len(a) || string(a[i]) == "null" {
			if !optional {
				return fmt.Errorf("%s is missing", name)
			}
		} else if err := decode(a[i], pairs[2*i+1]); err != nil {
			return fmt.Errorf("%s %w", name, err)
		}
	}
	return nil
}

// decode is strict about the fields of a table. Its error follows the name of the value.
func decode(text []byte, into any) error {
	if string(text) == "[]" && reflect.TypeOf(into).Elem().Kind() == reflect.Struct {
		text = []byte("{}") // Luau's empty table is both
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		wanted := map[reflect.Kind]string{
			reflect.Int: "a whole number", reflect.Int64: "a whole number", reflect.Float64: "a number",
			reflect.String: "a string", reflect.Bool: "a boolean", reflect.Struct: "a table with named fields", reflect.Slice: "a list",
		}[mismatch.Type.Kind()]
		if mismatch.Field != "" {
			return fmt.Errorf("has a field %s that must be %s", strings.ToLower(mismatch.Field[:1])+mismatch.Field[1:], wanted)
		}
		return fmt.Errorf("must be %s, not %.60s", wanted, text)
	}
	if err != nil {
		if field, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
			return fmt.Errorf("has an unknown field %s", field)
		}
	}
	return err
}

// name is a string, or a number that stands for its text, as the stores take both.
type name string

func (n *name) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, new(float64)) == nil {
		*n = name(text)
		return nil
	}
	return json.Unmarshal(text, (*string)(n))
}

// seconds is a duration as scripts give it.
type seconds float64

func (s *seconds) UnmarshalJSON(text []byte) error {
	if bytes.Contains(text, []byte(`"v":"inf"`)) { // math.huge
		text = []byte("1e300")
	}
	return json.Unmarshal(text, (*float64)(s))
}

func (s seconds) duration() time.Duration { return wire.Seconds(float64(s)) }

// handle is a server or a fault: the table that a command returned, or its id.
type handle int

func (h *handle) UnmarshalJSON(text []byte) error {
	var table struct{ ID int }
	if json.Unmarshal(text, &table.ID) != nil && json.Unmarshal(text, &table) != nil || table.ID < 1 {
		return errors.New("needs a server, as sim.start returns it")
	}
	*h = handle(table.ID)
	return nil
}

// paths is one path, or a list of them.
type paths []string

func (p *paths) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		text = []byte("[" + string(text) + "]")
	}
	if json.Unmarshal(text, (*[]string)(p)) != nil {
		return errors.New("must be a string, or a list of them")
	}
	return nil
}
