package panel

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/sandstore/sandstore/sim/ops"
	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/playground/internal/panel/record"
)

const (
	shownValueBytes = 16 * wire.KB
	pageVersions    = 10
	// A value that takes more than this when it is laid out is edited as it is stored.
	indentedDraftBytes = 256 * wire.KB
)

// keyView returns the view of a key. If it was reached from a list, that is the way back.
func keyView(k record.Key, list url.Values) url.Values {
	back := maps.Clone(list)
	if from := back["from"]; len(from) > 2 { // every row of the list carries this
		back["from"] = from[len(from)-2:]
	}
	return extend(viewOf("key", k.Place), "key", k.Key, "list", back.Encode())
}

// listOf returns the view of the list from which a key or a form was reached.
func listOf(s *scene) url.Values {
	if list, err := url.ParseQuery(s.view.Get("list")); err == nil && len(list) > 0 {
		return list
	}
	return viewOf("store", placeIn(s.view))
}

// detail is all that is shown of one key.
type detail struct {
	row
	found, locked bool // locked: its store is marked for deletion
	text          string
	whole         bool

	history    []wire.Entry // newest first
	first      int          // of those that are shown
	comparison *comparison  // of the view's version with the latest
}

type comparedVersions struct {
	room     *Recorder
	key      record.Key
	from, to wire.Version
}

func (k *keys) readKey(s *scene) *detail {
	d := &detail{}
	d.at = record.Key{Place: placeIn(s.view), Key: s.view.Get("key")}
	d.Entry, d.found = s.Universe().Peek(s.now, d.at.Place, d.at.Key)
	d.text, d.whole = indent(d.Value, shownValueBytes)
	if d.at.Kind != wire.Standard {
		return d
	}
	d.locked = structureOf(s, d.at.Place).Deleted
	d.history = s.Universe().History(s.now, d.at.Place, d.at.Key)
	slices.Reverse(d.history)
	d.first = min(s.number("older"), max(len(d.history)-1, 0))

	from, _ := wire.ParseVersion(s.view.Get("version"))
	if from.IsZero() || len(d.history) == 0 {
		return d
	}
	if compared := (comparedVersions{s.room, d.at, from, d.history[0].Version}); compared != k.compared {
		all, err := ops.Diff{Place: ops.PlaceOf(d.at.Place), Key: ops.Text(d.at.Key), From: ops.Moment{Version: from.String()}}.Run(s)
		if err != nil {
			return d // the version has gone, and its row with it
		}
		k.compared, k.comparison = compared, abridge(all)
	}
	d.comparison = k.comparison
	return d
}

func (d *detail) versions() []wire.Entry {
	return d.history[d.first:min(d.first+pageVersions, len(d.history))]
}

// lastValue returns the id of the version that would restore a removed key, if there is one.
func (d *detail) lastValue() string {
	if at := slices.IndexFunc(d.history, func(e wire.Entry) bool { return !e.Deleted }); at > 0 {
		return d.history[at].Version.String()
	}
	return ""
}

// draft is what the form that writes a key begins with.
type draft struct {
	stores.Place
	key, value, userIDs, metadata string
}

func readDraft(s *scene) draft {
	d := draft{Place: placeIn(s.view), key: s.view.Get("key")}
	entry, _ := s.Universe().Peek(s.now, d.Place, d.key)
	d.value, d.userIDs, d.metadata = entry.Value, userIDs(entry.UserIDs), entry.Metadata
	if text, whole := indent(entry.Value, indentedDraftBytes); whole {
		d.value = text
	}
	return d
}

// save writes a form, unless the key has changed since the form was opened.
func save(s *scene, form url.Values) error {
	at := record.Key{Place: placeIn(s.view), Key: cmp.Or(s.view.Get("key"), form.Get("key"))}
	if at.Kind == wire.Standard {
		at.Scope = cmp.Or(at.Scope, wire.DefaultScope)
	}
	set := ops.Set{Place: ops.PlaceOf(at.Place), Key: ops.Text(at.Key)}
	if err := fill(&set, form); err != nil {
		return err
	}
	if stored, found := s.Universe().Peek(s.now, at.Place, at.Key); found && !s.view.Has("key") {
		return fmt.Errorf("there is a key %q already; open it to edit it", at.Key)
	} else if revision := strconv.FormatInt(stored.Revision, 10); s.view.Has("key") && revision != s.view.Get("revision") {
		s.view.Set("revision", revision)
		return errors.New("the key has changed since you began to edit it; save again to overwrite that")
	}
	item, err := set.Run(s)
	if err == nil {
		at.Key = cmp.Or(at.Key, string(item.Key))
		s.view = keyView(at, listOf(s))
	}
	return err
}

// fill reads a form's fields into an operation.
func fill(set *ops.Set, form url.Values) (err error) {
	if set.Value, err = ops.ParseJSON(form.Get("value")); err != nil {
		return fmt.Errorf("the value is not valid JSON: %w", err)
	}
	if seconds := strings.TrimSpace(form.Get("expiration")); seconds != "" {
		if set.Expiration, err = strconv.ParseInt(seconds, 10, 64); err != nil || set.Expiration < 1 {
			return fmt.Errorf("the expiration must be a whole number of seconds above 0, not %.40q", seconds)
		}
	}
	if wire.Kind(set.Kind) != wire.Standard {
		return nil
	}
	if set.Metadata, err = ops.ParseJSON(cmp.Or(strings.TrimSpace(form.Get("metadata")), "{}")); err != nil {
		return fmt.Errorf("the metadata is not valid JSON: %w", err)
	}
	var ids []int64
	for _, text := range strings.Fields(strings.ReplaceAll(form.Get("users"), ",", " ")) {
		id, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return fmt.Errorf("user ids are whole numbers, and %.40q is not", text)
		}
		ids = append(ids, id)
	}
	set.UserIDs = &ids
	return nil
}
