package opencloud

import (
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/sandstore/sandstore/stores/wire"
)

// turnPage gives a listing's request the size and the cursor that the call asks
// for. It returns a function that gives the token of the page after c.reply's.
//
// A token is the engine's cursor behind a checksum of the rest of the request,
// since Roblox refuses a token that comes with another filter.
func (c *call) turnPage(req *wire.Request, size pageSize) (next func() string) {
	sizeName, tokenName := "maxPageSize", "pageToken"
	if c.route.api == standardV1 {
		sizeName, tokenName = "limit", "cursor"
	}
	var listing wire.Codec
	req.Code(&listing)
	seal := fmt.Sprintf("%08x", crc32.ChecksumIEEE(listing.Bytes()))

	req.Query.Count = c.count(sizeName, size)
	if token := c.text(tokenName); token != "" {
		cursor, sealed := strings.CutPrefix(token, seal)
		if !sealed || cursor == "" {
			c.refuse(errInvalidCursor)
		}
		req.Query.Cursor = cursor
	}
	return func() string {
		if c.reply.Cursor == "" {
			return ""
		}
		return seal + c.reply.Cursor
	}
}

// each describes the items of c.reply. The list is never nil, so it is sent as [].
func each[T any](c *call, describe func(*wire.Entry) T) []T {
	list := make([]T, len(c.reply.Items))
	for i := range list {
		list[i] = describe(&c.reply.Items[i])
	}
	return list
}
