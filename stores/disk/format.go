package disk

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

const (
	applicationID = 0x53414E44 // "SAND"
	// format is the version of this layout. Raise it with any change to the
	// schema or to the meaning of a column, and keep reading the older ones.
	format = 1
)

// SQLite checks its own structure but not the content, hence the checksums.
// Times are Unix nanoseconds. Floats are text, which keeps every bit.
const schema = `
CREATE TABLE state (
	id       INTEGER PRIMARY KEY CHECK (id = 1),
	json     TEXT NOT NULL,
	checksum INTEGER NOT NULL
) STRICT;
CREATE TABLE records (
	kind        INTEGER NOT NULL, -- 0 standard, 1 ordered, 2 hash map, 3 sorted map, 4 queue
	test        INTEGER NOT NULL,
	name        TEXT NOT NULL,
	scope       TEXT NOT NULL,    -- ordered stores
	key         TEXT NOT NULL,    -- standard stores: scope/key, or empty for the store itself
	slot        INTEGER NOT NULL, -- orders the versions of a key
	revision    INTEGER NOT NULL,
	created     INTEGER NOT NULL,
	writes      INTEGER NOT NULL,
	updated     INTEGER NOT NULL,
	key_writes  INTEGER NOT NULL,
	superseded  INTEGER NOT NULL,
	deleted     INTEGER NOT NULL,
	user_ids    TEXT NOT NULL,
	metadata    TEXT NOT NULL,
	sort_kind   INTEGER NOT NULL, -- 0 none, 1 number, 2 string
	sort_number TEXT NOT NULL,
	sort_text   TEXT NOT NULL,
	priority    TEXT NOT NULL,
	expires     INTEGER NOT NULL,
	visible     INTEGER NOT NULL,
	read_id     TEXT NOT NULL,
	value       TEXT NOT NULL,
	checksum    INTEGER NOT NULL,
	PRIMARY KEY (kind, test, name, scope, key, slot)
) STRICT`

// savedState is stores.State as the file spells it.
type savedState struct {
	Clock            wire.Time   `json:"clock"`
	Revision         int64       `json:"revision"`
	SnapshotTaken    bool        `json:"snapshot_taken"`
	SnapshotAt       wire.Time   `json:"snapshot_at"`
	SnapshotRevision int64       `json:"snapshot_revision"`
	ConcurrentUsers  int         `json:"concurrent_users"`
	LifetimeUsers    int         `json:"lifetime_users"`
	Peaks            []savedPeak `json:"peaks"`
	// A file may lack the rest.
	Tab       quota.Tab         `json:"tab,omitzero"`
	Bookmarks map[string]string `json:"bookmarks,omitempty"`
}

type savedPeak struct {
	Users int       `json:"users"`
	Ended wire.Time `json:"ended"`
}

// load reads the file into the universe, or gives an empty file its schema.
func (f *File) load(tx *sql.Tx) error {
	var application, version, objects int64
	const identify = `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`
	if err := tx.QueryRow(identify).Scan(&application, &version, &objects); err != nil {
		return err
	}
	if application == 0 && objects == 0 {
		if f.readOnly {
			return nil
		}
		_, err := tx.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s", applicationID, format, schema))
		return err
	}
	if err := checkFormat(application, version); err != nil {
		return err
	}
	var verdict string
	if err := tx.QueryRow("PRAGMA integrity_check(1)").Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return damaged(strings.Join(strings.Fields(verdict), " "))
	}
	if err := f.loadState(tx); err != nil {
		return err
	}
	return f.loadRecords(tx)
}

func (f *File) loadState(tx *sql.Tx) error {
	var text []byte
	var sum int64
	err := tx.QueryRow("SELECT json, checksum FROM state").Scan(&text, &sum)
	if errors.Is(err, sql.ErrNoRows) { // nothing was ever committed
		return nil
	} else if err != nil {
		return err
	}
	var saved savedState
	if sum != int64(crc32.ChecksumIEEE(text)) || json.Unmarshal(text, &saved) != nil {
		return damaged("its clock does not match its checksum")
	}
	state := stores.State{Clock: saved.Clock, Revision: saved.Revision, Tab: saved.Tab, Bookmarks: saved.Bookmarks}
	state.Snapshot.Taken, state.Snapshot.At, state.Snapshot.Revision = saved.SnapshotTaken, saved.SnapshotAt, saved.SnapshotRevision
	state.Users.Concurrent, state.Users.Lifetime = saved.ConcurrentUsers, saved.LifetimeUsers
	for _, peak := range saved.Peaks {
		state.Users.Peaks = append(state.Users.Peaks, quota.Peak(peak))
	}
	f.universe.RestoreState(state)
	f.saved, f.now, f.hasClock = saved.Clock, saved.Clock, true
	return nil
}

func (f *File) loadRecords(tx *sql.Tx) error {
	rows, err := tx.Query("SELECT * FROM records ORDER BY kind, test, name, scope, key, slot")
	if err != nil {
		return err
	}
	defer rows.Close()
	var r row
	var sum int64
	targets := append(r.columns(), &sum)
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return damaged(err)
		}
		if sum != checksum(targets[:len(targets)-1]) {
			return damaged(fmt.Sprintf("key %.60q of %.60q does not match its checksum", r.Key, r.Name))
		}
		if !f.hasClock {
			return damaged("it has records but no clock")
		}
		if err := r.decode(); err != nil {
			return damaged(err)
		}
		f.universe.Restore(&r.Record)
	}
	return rows.Err()
}

func save(tx *sql.Tx, state stores.State, changes []stores.Change) error {
	saved := savedState{
		Clock: state.Clock, Revision: state.Revision, Tab: state.Tab, Bookmarks: state.Bookmarks,
		SnapshotTaken: state.Snapshot.Taken, SnapshotAt: state.Snapshot.At, SnapshotRevision: state.Snapshot.Revision,
		ConcurrentUsers: state.Users.Concurrent, LifetimeUsers: state.Users.Lifetime,
	}
	for _, peak := range state.Users.Peaks {
		saved.Peaks = append(saved.Peaks, savedPeak(peak))
	}
	text, err := json.Marshal(saved)
	if err != nil {
		return err
	}
	if _, err := tx.Exec("REPLACE INTO state VALUES (1, ?, ?)", string(text), crc32.ChecksumIEEE(text)); err != nil {
		return err
	}
	return saveRecords(tx, changes)
}

func saveRecords(tx *sql.Tx, changes []stores.Change) error {
	var r row
	columns := r.columns()
	put, err := tx.Prepare("REPLACE INTO records VALUES (?" + strings.Repeat(", ?", len(columns)) + ")")
	if err != nil {
		return err
	}
	drop, err := tx.Prepare("DELETE FROM records WHERE (kind, test, name, scope, key, slot) = (?, ?, ?, ?, ?, ?)")
	if err != nil {
		return err
	}
	for _, change := range changes {
		if a := change.Address; change.Record == nil {
			_, err = drop.Exec(int64(a.Kind), a.Test, a.Name, a.Scope, a.Key, a.Slot)
		} else {
			r.encode(change.Record)
			_, err = put.Exec(append(values(columns), checksum(columns))...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
