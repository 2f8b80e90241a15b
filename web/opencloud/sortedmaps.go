package opencloud

import (
	"cmp"
	"encoding/json"
	"strconv"

	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/opencloud/internal/filter"
)

// mapItem is a sorted map's item, in a response or a request.
type mapItem struct {
	Path           string          `json:"path"`
	Value          json.RawMessage `json:"value"`
	Etag           string          `json:"etag"`
	TTL            string          `json:"ttl,omitempty"`
	ExpireTime     string          `json:"expireTime"`
	ID             string          `json:"id"`
	StringSortKey  *string         `json:"stringSortKey,omitempty"`
	NumericSortKey *float64        `json:"numericSortKey,omitempty"`
}

func mapEtag(e *wire.Entry) string { return decimal(e.Revision) }

func (c *call) mapItem(e *wire.Entry) mapItem {
	item := mapItem{
		Path:  c.memoryPath("sorted-maps/" + escape(c.segment("{name}")) + "/items/" + escape(e.Key)),
		Value: json.RawMessage(e.Value), Etag: mapEtag(e), ExpireTime: timestamp(e.Expires), ID: e.Key,
	}
	switch e.SortKey.Kind {
	case wire.SortString:
		item.StringSortKey = &e.SortKey.Text
	case wire.SortNumber:
		item.NumericSortKey = &e.SortKey.Number
	}
	return item
}

// mapResult is the answer to a request that has left an item in c.reply, or failed with err.
func (c *call) mapResult(err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return c.mapItem(&c.reply.Entry), nil
}

func (c *call) mapRequest(op wire.Op, method wire.Method) *wire.Request {
	return &wire.Request{Kind: wire.SortedMap, Op: op, Method: method, Name: c.segment("{name}"), Key: c.segment("{key}")}
}

// mapWrite adds the item of the body, which it returns too.
func (c *call) mapWrite() (*wire.Request, *mapItem) {
	req, body := c.mapRequest(wire.OpSet, wire.SetAsync), &mapItem{}
	c.decode(c.limits.MemoryStore.ValueBytes, body)
	req.Value, req.Expiration = c.value("value", body.Value), c.ttl(body.TTL)
	switch {
	case body.StringSortKey != nil && body.NumericSortKey != nil:
		c.refuse(invalid("Give either stringSortKey or numericSortKey."))
	case body.StringSortKey != nil:
		req.SortKey = wire.StringKey(*body.StringSortKey)
	case body.NumericSortKey != nil:
		req.SortKey = wire.NumberKey(*body.NumericSortKey)
	}
	return req, body
}

func listMapItems(c *call) (any, error) {
	req := c.mapRequest(wire.OpList, wire.GetRangeAsync)
	req.Query = &wire.Query{Descending: c.descending("id")}
	c.filter(`id, sortKey, < and >, with "strings" or numbers`, func(condition filter.Condition) bool {
		switch condition.Operator {
		case filter.Above:
			return setBound(&req.Query.Lower, condition)
		case filter.Below:
			return setBound(&req.Query.Upper, condition)
		}
		return false
	})
	next := c.turnPage(req, pageSize{mapPages.usual, min(mapPages.most, c.limits.MemoryStore.RangeCount)})
	if err := c.apply(req); err != nil {
		return nil, err
	}
	return struct {
		Items []mapItem `json:"items"`
		Next  string    `json:"nextPageToken,omitempty"`
	}{each(c, c.mapItem), next()}, nil
}

func setBound(bound *wire.Bound, condition filter.Condition) bool {
	switch {
	case condition.Field == "id":
		bound.Key = condition.Value
		return condition.Quoted && (bound.Key != "" || condition.Operator == filter.Above)
	case condition.Field != "sortKey":
		return false
	case condition.Quoted:
		bound.SortKey = wire.StringKey(condition.Value)
		return true
	}
	number, err := strconv.ParseFloat(condition.Value, 64)
	bound.SortKey = wire.NumberKey(number)
	return err == nil
}

func createMapItem(c *call) (any, error) {
	req, body := c.mapWrite()
	req.Key = cmp.Or(c.text("id"), body.ID)
	return c.mapResult(c.applyIf(req, absent(errItemExists)))
}

func getMapItem(c *call) (any, error) {
	return c.mapResult(c.fetch(c.mapRequest(wire.OpGet, wire.GetAsync), errNoItem))
}

func updateMapItem(c *call) (any, error) {
	req, body := c.mapWrite()
	return c.mapResult(c.applyIf(req, present(c.unlessAllowed(errNoItem), body.Etag, mapEtag)))
}

func deleteMapItem(c *call) (any, error) {
	return empty{}, c.applyIf(c.mapRequest(wire.OpRemove, wire.RemoveAsync), present(nil, c.text("etag"), mapEtag))
}
