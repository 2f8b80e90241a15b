package ops

import (
	"bytes"
	"fmt"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

// Export writes the structures that it selects as JSON Lines: a header, and then
// an [Item] for each standard store, key and memory item.
type Export struct {
	Structures
}

// Exported is the result of Export.
type Exported struct {
	Lines string `json:"lines"`
}

// archiveFormat is the version of the export's layout.
const archiveFormat = 1

// header is the first line of an export.
type header struct {
	Format        int  `json:"sandstore"`
	Clock         Time `json:"clock"`
	Snapshot      Time `json:"snapshot,omitempty"`
	LifetimeUsers int  `json:"lifetimeUsers,omitempty"`
}

// Run implements Operation.
func (op Export) Run(site Site) (Exported, error) {
	u, now := site.Universe(), site.Now()
	state := u.State(now)
	structures, err := op.Structures.Run(site)
	if err != nil {
		return Exported{}, err
	}
	line, err := Marshal(header{archiveFormat, Time(now), Time(state.Snapshot.At), state.Users.Lifetime})
	if err != nil {
		return Exported{}, err
	}
	out := bytes.NewBuffer(append(line, '\n'))
	for _, s := range structures {
		for _, item := range itemsOf(u.Records(now, s.inStores()), state.Snapshot.Revision) {
			if line, err = Marshal(item); err != nil {
				return Exported{}, fmt.Errorf("key %q of %s: %w", item.Key, item.Place, err)
			}
			out.Write(append(line, '\n'))
		}
	}
	return Exported{out.String()}, nil
}

// itemsOf gathers the versions of each key of a structure into one item.
func itemsOf(records []*stores.Record, snapshotRevision int64) []Item {
	var items []Item
	var history []Version
	reads := map[string]int{"": 0}
	for i, r := range records {
		item := itemOf(r.Place, r.Key, &r.Entry)
		switch {
		case r.Kind == wire.Queue:
			if _, known := reads[r.Read]; !known {
				reads[r.Read] = len(reads)
			}
			item.Key, item.Read = "", reads[r.Read]
		case r.Kind == wire.Standard && r.Key != "":
			item.Superseded, item.Protected = Time(r.Superseded), r.Entry.Revision <= snapshotRevision
			if i+1 < len(records) && records[i+1].Key == r.Key {
				history = append(history, item.Version)
				continue
			}
			if item.History, history = history, nil; r.KeyWrites > r.Entry.Version.Writes {
				item.Writes = r.KeyWrites
			}
		}
		items = append(items, item)
	}
	return items
}
