package disk

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

// row is a record, with those of its fields that are stored in another form.
type row struct {
	stores.Record
	kind, test, deleted, sortKind int64
	userIDs, sortNumber, priority string
}

// columns points to r's fields in the order of the table, without the checksum.
// Each is an *int64 or a *string.
func (r *row) columns() []any {
	e := &r.Entry
	return []any{
		&r.kind, &r.test, &r.Name, &r.Scope, &r.Key, &r.Slot,
		&e.Revision, (*int64)(&e.Version.Created), &e.Version.Writes, (*int64)(&e.Version.Updated),
		&r.KeyWrites, (*int64)(&r.Superseded), &r.deleted, &r.userIDs, &e.Metadata,
		&r.sortKind, &r.sortNumber, &e.SortKey.Text, &r.priority,
		(*int64)(&e.Expires), (*int64)(&e.Visible), &r.Read, &e.Value,
	}
}

func (r *row) encode(record *stores.Record) {
	e := &record.Entry
	ids := make([]string, len(e.UserIDs))
	for i, id := range e.UserIDs {
		ids[i] = strconv.FormatInt(id, 10)
	}
	*r = row{
		Record: *record,
		kind:   int64(record.Kind), test: bit(record.Test), deleted: bit(e.Deleted), sortKind: int64(e.SortKey.Kind),
		userIDs:    strings.Join(ids, " "),
		sortNumber: strconv.FormatFloat(e.SortKey.Number, 'g', -1, 64),
		priority:   strconv.FormatFloat(e.Priority, 'g', -1, 64),
	}
}

// decode completes the record from the columns.
func (r *row) decode() error {
	if r.kind < 0 || r.kind >= wire.NumKinds {
		return fmt.Errorf("unknown kind of structure %d", r.kind)
	}
	e := &r.Entry
	r.Kind, r.Test, e.Deleted, e.SortKey.Kind = wire.Kind(r.kind), r.test != 0, r.deleted != 0, wire.SortKind(r.sortKind)
	e.UserIDs = nil
	for text := range strings.FieldsSeq(r.userIDs) {
		id, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return err
		}
		e.UserIDs = append(e.UserIDs, id)
	}
	var badNumber, badPriority error
	e.SortKey.Number, badNumber = strconv.ParseFloat(r.sortNumber, 64)
	e.Priority, badPriority = strconv.ParseFloat(r.priority, 64)
	return errors.Join(badNumber, badPriority)
}

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// values returns what the columns point to, which spares the driver reflection.
func values(columns []any) []any {
	all := make([]any, len(columns), len(columns)+1)
	for i, column := range columns {
		switch p := column.(type) {
		case *int64:
			all[i] = *p
		case *string:
			all[i] = *p
		}
	}
	return all
}

func checksum(columns []any) int64 {
	buf := make([]byte, 0, 512)
	for _, column := range columns {
		switch p := column.(type) {
		case *int64:
			buf = binary.AppendVarint(buf, *p)
		case *string:
			buf = append(binary.AppendVarint(buf, int64(len(*p))), *p...)
		}
	}
	return int64(crc32.ChecksumIEEE(buf))
}
