package stores

import (
	"maps"
	"slices"

	"github.com/sandstore/sandstore/stores/internal/journal"
)

// Bookmark returns the text that was set under a name, or "".
func (u *Universe) Bookmark(name string) string { return u.bookmarks[name] }

// Bookmarks returns the names that have a text, in order.
func (u *Universe) Bookmarks() []string { return slices.Sorted(maps.Keys(u.bookmarks)) }

// SetBookmark keeps a text under a name, or removes it if the text is empty.
// Both are UTF-8. A data file saves it in the same transaction as the writes
// before it, so a job that notes its progress here cannot lose its place.
func (u *Universe) SetBookmark(name, text string) {
	if old, ok := u.bookmarks[name]; ok {
		u.journal.Held -= journal.Weight(len(name) + len(old))
		delete(u.bookmarks, name)
	}
	if text != "" {
		if u.bookmarks == nil {
			u.bookmarks = map[string]string{}
		}
		u.journal.Held += journal.Weight(len(name) + len(text))
		u.bookmarks[name] = text
	}
	u.journal.Touch()
}
