package opencloud

import (
	"cmp"
	"crypto/md5"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/opencloud/internal/jsonvalue"
)

// The layouts of v1's times, which are .NET's.
const (
	bodyTimeV1   = "2006-01-02T15:04:05.0000000Z"
	headerTimeV1 = "2006-01-02T15:04:05.0000000+00:00"
)

type versionV1 struct {
	Version           string `json:"version"`
	Deleted           bool   `json:"deleted"`
	ContentLength     int    `json:"contentLength"`
	CreatedTime       string `json:"createdTime"`
	ObjectCreatedTime string `json:"objectCreatedTime"`
}

func describeVersionV1(e *wire.Entry) versionV1 {
	v := e.Version
	return versionV1{v.String(), e.Deleted, len(e.Value), v.Updated.UTC().Format(bodyTimeV1), v.Created.UTC().Format(bodyTimeV1)}
}

// requestV1 addresses the store, the scope and the key in the query.
func (c *call) requestV1(op wire.Op, method wire.Method) *wire.Request {
	req := &wire.Request{
		Op: op, Method: method,
		Name: c.text("datastoreName"), Scope: cmp.Or(c.text("scope"), wire.DefaultScope), Key: c.text("entryKey"),
	}
	if err := c.limits.DataStore.CheckScope(req.Scope); err != nil {
		c.refuse(invalidV1("InvalidDataStoreScope", "%s", err.Message))
	}
	return req
}

// writeV1 adds the user ids and the attributes of the headers.
func (c *call) writeV1(op wire.Op, method wire.Method) *wire.Request {
	req := c.requestV1(op, method)
	attributes := c.request.Header.Get("Roblox-Entry-Attributes")
	if !utf8.ValidString(attributes) {
		c.refuse(invalidV1("InvalidAttributes", `The attributes are not UTF-8: write other characters than ASCII as \uXXXX.`))
	}
	req.Metadata = c.attributes(json.RawMessage(attributes))
	// Clients send a JSON array, and the specification has a list without brackets.
	users := strings.Trim(c.request.Header.Get("Roblox-Entry-Userids"), "[] ")
	if users == "" {
		return req
	}
	for user := range strings.SplitSeq(users, ",") {
		id, err := strconv.ParseInt(strings.TrimSpace(user), 10, 64)
		if err != nil {
			c.refuse(invalidV1("InvalidUserIds", "The user ids must be a JSON array of integers."))
			break
		}
		req.UserIDs = append(req.UserIDs, id)
	}
	return req
}

func contentMD5(content []byte) string {
	sum := md5.Sum(content)
	return base64.StdEncoding.EncodeToString(sum[:])
}

// describeInHeaders tells the client of the entry in c.reply.
func (c *call) describeInHeaders() {
	e := &c.reply.Entry
	users := make([]string, len(e.UserIDs))
	for i, id := range e.UserIDs {
		users[i] = decimal(id)
	}
	c.header.Set("Roblox-Entry-Version", e.Version.String())
	c.header.Set("Roblox-Entry-Created-Time", e.Version.Created.UTC().Format(headerTimeV1))
	c.header.Set("Roblox-Entry-Version-Created-Time", e.Version.Updated.UTC().Format(headerTimeV1))
	c.header.Set("Roblox-Entry-Attributes", jsonvalue.ASCII(cmp.Or(e.Metadata, "{}")))
	c.header.Set("Roblox-Entry-Userids", "["+strings.Join(users, ",")+"]")
}

// valueV1 is the answer to a request that has left an entry in c.reply, or failed with err.
func (c *call) valueV1(err error) (any, error) {
	if err != nil {
		return nil, err
	}
	c.describeInHeaders()
	c.header.Set("Content-Md5", contentMD5([]byte(c.reply.Value)))
	return verbatim{http.StatusOK, jsonType[0], c.reply.Value}, nil
}

func listStoresV1(c *call) (any, error) {
	req := &wire.Request{Op: wire.OpListStores, Method: wire.ListDataStoresAsync, Query: &wire.Query{Prefix: c.text("prefix")}}
	next := c.turnPage(req, storePagesV1)
	if err := c.apply(req); err != nil {
		return nil, err
	}
	type store struct {
		Name        string `json:"name"`
		CreatedTime string `json:"createdTime"`
	}
	return struct {
		Stores []store `json:"datastores"`
		Next   string  `json:"nextPageCursor"`
	}{each(c, func(e *wire.Entry) store { return store{e.Key, e.Version.Created.UTC().Format(bodyTimeV1)} }), next()}, nil
}

func listKeysV1(c *call) (any, error) {
	req := c.requestV1(wire.OpList, wire.ListKeysAsync)
	req.Query = &wire.Query{Prefix: c.text("prefix")}
	if c.flag("allScopes") {
		req.Scope = ""
	}
	next := c.turnPage(req, keyPagesV1)
	if err := c.apply(req); err != nil {
		return nil, err
	}
	type key struct {
		Scope string `json:"scope"`
		Key   string `json:"key"`
	}
	return struct {
		Keys []key  `json:"keys"`
		Next string `json:"nextPageCursor"`
	}{each(c, func(e *wire.Entry) key {
		if req.Scope != "" {
			return key{req.Scope, e.Key}
		}
		scope, name, _ := strings.Cut(e.Key, "/")
		return key{scope, name}
	}), next()}, nil
}

func getEntryV1(c *call) (any, error) {
	return c.valueV1(c.readValue(c.requestV1(wire.OpGet, wire.GetAsync), errNoEntry))
}

func getVersionV1(c *call) (any, error) {
	req := c.requestV1(wire.OpGet, wire.GetAsync)
	c.askVersion(req, c.text("versionId"))
	return c.valueV1(c.readValue(req, errNoVersion))
}

func setEntryV1(c *call) (any, error) {
	req := c.writeV1(wire.OpSet, wire.SetAsync)
	version, exclusive := c.text("matchVersion"), c.flag("exclusiveCreate")
	if version != "" && exclusive {
		c.refuse(invalidV1("ExclusiveCreateAndMatchVersionCannotBeSet", "Give either exclusiveCreate or matchVersion."))
	}
	if _, ok := wire.ParseVersion(version); !ok && version != "" {
		c.refuse(errInvalidVersion)
	}
	body := c.readBody(bodyLimit(c.limits.DataStore.ValueBytes))
	if sum := c.request.Header.Get("Content-Md5"); sum != "" && sum != contentMD5(body) {
		c.refuse(invalidV1("ChecksumMismatch", "The content-md5 header does not match the body."))
	}
	if req.Value = c.normalize("value", "ContentNotJson", c.asUTF8(body)); req.Value == "null" {
		c.refuse(invalidV1("ContentNotJson", "The value cannot be null."))
	}
	err := c.applyIf(req, func(current *wire.Entry, found bool) error {
		if exclusive && found || version != "" && (!found || version != entryEtag(current)) {
			return errPrecondition
		}
		return nil
	})
	if c.reply.Conflict && c.reply.Found {
		c.describeInHeaders()
	}
	if err != nil {
		return nil, err
	}
	return describeVersionV1(&c.reply.Entry), nil
}

func incrementEntryV1(c *call) (any, error) {
	req := c.writeV1(wire.OpIncrement, wire.IncrementAsync)
	req.Delta = c.integer("incrementBy", 1)
	return c.valueV1(c.apply(req))
}

func deleteEntryV1(c *call) (any, error) {
	return verbatim{status: http.StatusNoContent}, c.fetch(c.requestV1(wire.OpRemove, wire.RemoveAsync), errNoEntry)
}

func listVersionsV1(c *call) (any, error) {
	req := c.requestV1(wire.OpListVersions, wire.ListVersionsAsync)
	req.Query = &wire.Query{
		MinTime: parsed(c, "startTime", 0, parseMilli), MaxTime: parsed(c, "endTime", 0, parseMilli),
		Descending: c.choice("sortOrder", "Ascending", "Descending") == "Descending",
	}
	next := c.turnPage(req, keyPagesV1)
	values := map[wire.Version]string{} // which a listing leaves out
	err := c.visit(func(s Stores) error {
		for _, e := range s.Universe().History(s.Now(), placeOf(req), req.Key) {
			values[e.Version] = e.Value
		}
		return c.applyTo(s, req)
	})
	if err != nil {
		return nil, err
	}
	return struct {
		Versions []versionV1 `json:"versions"`
		Next     string      `json:"nextPageCursor"`
	}{each(c, func(e *wire.Entry) versionV1 {
		e.Value = values[e.Version]
		return describeVersionV1(e)
	}), next()}, nil
}
