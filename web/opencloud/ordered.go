package opencloud

import (
	"encoding/json"
	"strconv"

	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/opencloud/internal/filter"
)

// These operations serve both v1 and v2, which differ in little but their paths.

type orderedEntry struct {
	Path  string      `json:"path"`
	Value json.Number `json:"value"`
	ID    string      `json:"id"`
}

func (c *call) orderedRequest(op wire.Op, method wire.Method) *wire.Request {
	return &wire.Request{
		Kind: wire.Ordered, Op: op, Method: method,
		Name: c.segment("{name}"), Scope: c.segment("{scope}"), Key: c.segment("{key}"),
	}
}

// orderedWrite adds the value of the body. v2 rounds a fraction, and v1 refuses it.
func (c *call) orderedWrite() *wire.Request {
	var body struct{ Value json.RawMessage }
	c.decode(0, &body)
	req := c.orderedRequest(wire.OpSet, wire.SetAsync)
	req.Value = decimal(c.whole("value", body.Value, c.route.api == v2))
	return req
}

func (c *call) orderedEntry(e *wire.Entry) orderedEntry {
	stores := "/ordered-data-stores/"
	if c.route.api != v2 {
		stores = "/orderedDataStores/"
	}
	path := c.universe.path + stores + escape(c.segment("{name}")) + "/scopes/" + escape(c.segment("{scope}")) + "/entries/" + escape(e.Key)
	return orderedEntry{path, json.Number(e.Value), e.Key}
}

// orderedResult is the answer to a request that has left an entry in c.reply, or failed with err.
func (c *call) orderedResult(err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return c.orderedEntry(&c.reply.Entry), nil
}

func listOrdered(c *call) (any, error) {
	req, q := c.orderedRequest(wire.OpList, wire.GetSortedAsync), &wire.Query{Descending: c.descending("value")}
	req.Query = q
	c.filter("entry, <=, >= and integers", func(condition filter.Condition) bool {
		bound, err := strconv.ParseInt(condition.Value, 10, 64)
		switch condition.Operator {
		case filter.AtLeast:
			q.Min, q.HasMin = bound, true
		case filter.AtMost:
			q.Max, q.HasMax = bound, true
		default:
			return false
		}
		return err == nil && condition.Field == "entry" && !condition.Quoted
	})
	next := c.turnPage(req, pageSize{orderedPages.usual, min(orderedPages.most, c.limits.DataStore.MaxSortedPageSize)})
	if err := c.apply(req); err != nil {
		return nil, err
	}
	page := struct {
		V2   []orderedEntry `json:"orderedDataStoreEntries,omitzero"`
		V1   []orderedEntry `json:"entries,omitzero"`
		Next string         `json:"nextPageToken,omitempty"`
	}{V2: each(c, c.orderedEntry), Next: next()}
	if c.route.api != v2 {
		page.V1, page.V2 = page.V2, nil
	}
	return page, nil
}

func createOrdered(c *call) (any, error) {
	req := c.orderedWrite()
	req.Key = c.text("id")
	return c.orderedResult(c.applyIf(req, absent(errEntryExists)))
}

func getOrdered(c *call) (any, error) {
	return c.orderedResult(c.fetch(c.orderedRequest(wire.OpGet, wire.GetAsync), errNoEntry))
}

func updateOrdered(c *call) (any, error) {
	return c.orderedResult(c.applyIf(c.orderedWrite(), present(c.unlessAllowed(errNoEntry), "", nil)))
}

func incrementOrdered(c *call) (any, error) {
	var body struct{ Amount json.RawMessage }
	c.decode(0, &body)
	req := c.orderedRequest(wire.OpIncrement, wire.IncrementAsync)
	req.Delta = c.whole("amount", body.Amount, false)
	return c.orderedResult(c.apply(req))
}

func deleteOrdered(c *call) (any, error) {
	req := c.orderedRequest(wire.OpRemove, wire.RemoveAsync)
	if c.route.api != v2 {
		return empty{}, c.apply(req)
	}
	return empty{}, c.fetch(req, errNoEntry)
}
