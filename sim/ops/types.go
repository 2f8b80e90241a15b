package ops

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

// Marshal is json.Marshal without the escapes for HTML, which would change the
// length of stored values.
func Marshal(v any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// Text is a name or a key. A script may put any bytes in those, so one that is
// not UTF-8 is written as {"base64":"…"}.
type Text string

type encodedText struct {
	Base64 []byte `json:"base64"`
}

// MarshalJSON implements json.Marshaler.
func (t Text) MarshalJSON() ([]byte, error) {
	if utf8.ValidString(string(t)) {
		return Marshal(string(t))
	}
	return Marshal(encodedText{[]byte(t)})
}

// UnmarshalJSON implements json.Unmarshaler.
func (t *Text) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(t))
	}
	var encoded encodedText
	if json.Unmarshal(data, &encoded) != nil || encoded.Base64 == nil {
		return fmt.Errorf("a name or a key must be a string, not %.40s", data)
	}
	*t = Text(encoded.Base64)
	return nil
}

// JSON is a value as it is stored: its numbers are never parsed, so they stay exact.
type JSON string

// ParseJSON checks text, and takes out its white space. An error names the line and column.
func ParseJSON(text string) (JSON, error) {
	if !utf8.ValidString(text) {
		return "", errors.New("it is not UTF-8")
	}
	var compact bytes.Buffer
	if json.Compact(&compact, []byte(text)) != nil {
		return "", checkSyntax([]byte(text))
	}
	return JSON(compact.String()), nil
}

// MarshalJSON implements json.Marshaler.
func (j JSON) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(j, "null")), nil }

// UnmarshalJSON implements json.Unmarshaler. As in Luau, null is no value.
func (j *JSON) UnmarshalJSON(data []byte) (err error) {
	if *j, err = ParseJSON(string(data)); *j == "null" {
		*j = ""
	}
	return err
}

// Time is an instant on the universe's clock, written as RFC 3339. 0 is none.
type Time wire.Time

func (t Time) String() string { return wire.Time(t).String() }

// MarshalText implements encoding.TextMarshaler.
func (t Time) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Time) UnmarshalText(text []byte) error {
	parsed, err := time.Parse(time.RFC3339, string(text))
	if err != nil || parsed.Year() < 1970 || !wire.TimeOf(parsed).UTC().Equal(parsed) {
		return fmt.Errorf("%.40q is not a time such as 2026-01-01T03:29:00Z, between 1970 and 2262", text)
	}
	*t = Time(wire.TimeOf(parsed))
	return nil
}

// Kind is a kind of structure, written as one of the KindNames.
type Kind wire.Kind

// KindNames spells each wire.Kind.
var KindNames = [wire.NumKinds]string{"standard", "ordered", "hash-map", "sorted-map", "queue"}

func (k Kind) String() string { return KindNames[k] }

// MarshalText implements encoding.TextMarshaler.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (k *Kind) UnmarshalText(text []byte) error {
	at := slices.Index(KindNames[:], string(text))
	if at < 0 {
		return fmt.Errorf("the kind must be one of %s, not %.40q", strings.Join(KindNames[:], ", "), text)
	}
	*k = Kind(at)
	return nil
}

// Place names a structure. The Scope of a data store is "global" if left out.
type Place struct {
	Kind  Kind `json:"kind"`
	Test  bool `json:"test,omitempty"` // memory stores: Studio's TEST scope
	Name  Text `json:"name"`
	Scope Text `json:"scope,omitempty"`
}

// PlaceOf converts the stores' own name for a structure.
func PlaceOf(p stores.Place) Place { return Place{Kind(p.Kind), p.Test, Text(p.Name), Text(p.Scope)} }

func (p Place) String() string { return p.inStores().String() }

func (p Place) kind() wire.Kind { return wire.Kind(p.Kind) }

func (p Place) inStores() stores.Place {
	if p.kind().IsMemory() {
		return stores.Place{Kind: p.kind(), Test: p.Test, Name: string(p.Name)}
	}
	return stores.Place{Kind: p.kind(), Name: string(p.Name), Scope: cmp.Or(string(p.Scope), wire.DefaultScope)}
}

// check refuses the parts that do not belong to p's kind.
func (p Place) check() error {
	switch {
	case p.kind().IsMemory() && p.Scope != "":
		return fmt.Errorf("a %s has no scope", p.kind())
	case !p.kind().IsMemory() && p.Test:
		return errors.New("only memory stores have a TEST scope")
	}
	return nil
}

func (p Place) request(op wire.Op, method wire.Method, key Text) wire.Request {
	in := p.inStores()
	return wire.Request{Kind: in.Kind, Op: op, Method: method, Test: in.Test, Name: in.Name, Scope: in.Scope, Key: string(key)}
}

// Version is what a key holds, or held. Only a standard store has more than Value.
type Version struct {
	Value    JSON    `json:"value,omitempty"`
	Deleted  bool    `json:"deleted,omitempty"`
	UserIDs  []int64 `json:"userIds,omitempty"`
	Metadata JSON    `json:"metadata,omitempty"`
	ID       string  `json:"version,omitempty"`
	Created  Time    `json:"created,omitempty"`
	Updated  Time    `json:"updated,omitempty"`
	Expires  Time    `json:"expires,omitempty"` // an old version, a tombstone or a memory item
	// Superseded and Protected stand in exports: when an old version ceased to be
	// the latest, and whether the last snapshot keeps it from being replaced.
	Superseded Time `json:"superseded,omitempty"`
	Protected  bool `json:"protected,omitempty"`
}

// Item is a key with what it holds. It is also a line of an export.
type Item struct {
	Place
	Key Text `json:"key,omitempty"`
	Version
	SortKey     *SortKey `json:"sortKey,omitempty"`
	Priority    float64  `json:"priority,omitempty"`
	HiddenUntil Time     `json:"hiddenUntil,omitempty"`
	// The rest stands in exports. Queue items with the same Read were hidden together.
	Read    int       `json:"read,omitempty"`
	Writes  int64     `json:"writes,omitempty"`  // the key's write counter, if it is ahead of its version's
	History []Version `json:"history,omitempty"` // oldest first
}

// SortKey is a sorted map's number or string.
type SortKey wire.SortKey

// MarshalJSON implements json.Marshaler.
func (k SortKey) MarshalJSON() ([]byte, error) {
	if k.Kind == wire.SortNumber {
		return Marshal(k.Number)
	}
	return Marshal(Text(k.Text))
}

// UnmarshalJSON implements json.Unmarshaler.
func (k *SortKey) UnmarshalJSON(data []byte) error {
	if *k = (SortKey{Kind: wire.SortNumber}); json.Unmarshal(data, &k.Number) == nil {
		return nil
	}
	if k.Kind = wire.SortString; json.Unmarshal(data, (*Text)(&k.Text)) != nil {
		return fmt.Errorf("a sort key must be a number or a string, not %.40s", data)
	}
	return nil
}

func versionOf(e *wire.Entry) Version {
	v := Version{
		Value: JSON(e.Value), Deleted: e.Deleted, UserIDs: e.UserIDs, Metadata: JSON(e.Metadata),
		Created: Time(e.Version.Created), Updated: Time(e.Version.Updated), Expires: Time(e.Expires),
	}
	if e.Version.Writes > 0 {
		v.ID = e.Version.String()
	}
	return v
}

// itemOf describes an entry. In a whole standard store, its key reads "scope/key".
func itemOf(in stores.Place, key string, e *wire.Entry) Item {
	if in.Kind == wire.Standard && in.Scope == "" && key != "" {
		in.Scope, key = splitKey(key)
	}
	item := Item{Place: PlaceOf(in), Key: Text(key), Version: versionOf(e), Priority: e.Priority, HiddenUntil: Time(e.Visible)}
	if e.SortKey.Kind != wire.SortNone {
		item.SortKey = new(SortKey(e.SortKey))
	}
	return item
}

// splitKey divides "scope/key". Either part may hold slashes, and the store does
// not tell them apart, so it takes the first division that a script could have made.
func splitKey(id string) (scope, key string) {
	first := max(1, len(id)-1-wire.DefaultLimits().DataStore.KeyBytes)
	at := first + strings.IndexByte(id[first:len(id)-1], '/')
	if at < first { // the limit on keys has been raised
		at = 1 + strings.IndexByte(id[1:], '/')
	}
	return id[:at], id[at+1:]
}
