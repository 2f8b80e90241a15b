package catalog

import (
	"slices"
	"strconv"

	"github.com/sandstore/sandstore/stores/wire"
)

// Conflicts reports whether req expects another revision than the key's, which
// is 0 for a key without a value.
func Conflicts(req *wire.Request, revision int64) bool {
	return req.Conditional && req.Revision != revision
}

// NewValue returns the value that an OpSet or an OpIncrement leaves in place of
// old, which is empty for a key without a value.
func NewValue(req *wire.Request, old string) (string, *wire.Error) {
	if req.Op == wire.OpSet {
		return req.Value, nil
	}
	if old == "" {
		old = "0"
	}
	n, err := strconv.ParseInt(old, 10, 64)
	sum := n + req.Delta
	if overflow := (sum < n) != (req.Delta < 0); err != nil || overflow {
		return "", wire.ValueNotNumeric.New()
	}
	return strconv.FormatInt(sum, 10), nil
}

// Blank gives a reply a page of that many zero entries, for the caller to fill.
func Blank(reply *wire.Reply, count int) []wire.Entry {
	reply.Items = slices.Grow(reply.Items, count)[:count]
	clear(reply.Items)
	return reply.Items
}

// Append adds a zero entry to a reply's page, for the caller to fill.
func Append(reply *wire.Reply) *wire.Entry {
	reply.Items = append(reply.Items, wire.Entry{})
	return &reply.Items[len(reply.Items)-1]
}
