package opencloud_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/web/opencloud/opencloudtest"
)

const (
	universe   = "/cloud/v2/universes/1"
	entries    = universe + "/data-stores/Players/entries"
	ordered    = universe + "/ordered-data-stores/Scores/scopes/global/entries"
	queue      = universe + "/memory-store/queues/Lobby/items"
	sortedMap  = universe + "/memory-store/sorted-maps/Bids/items"
	tasks      = universe + "/places/7/luau-execution-session-tasks"
	inputs     = universe + "/luau-execution-session-task-binary-inputs"
	storesV1   = "/datastores/v1/universes/1/standard-datastores"
	entryV1    = storesV1 + "/datastore/entries/entry"
	orderedV1  = "/ordered-data-stores/v1/universes/1/orderedDataStores/Scores/scopes/global/entries"
	playerV1   = "?datastoreName=Players&entryKey=a"
	topicsV1   = "/messaging-service/v1/universes/1/topics/"
	getPlayers = `local store = game:GetService("DataStoreService"):GetDataStore("Players") `
)

type client struct {
	*opencloudtest.Server
	t    *testing.T
	seen map[*operation]bool // of the specification, that have succeeded
}

func start(t *testing.T, options ...func(*sim.Config)) *client {
	t.Helper()
	return &client{opencloudtest.New(t, options...), t, map[*operation]bool{}}
}

func limitsOff(c *sim.Config) { c.Limits.Off = true }

type response struct {
	*http.Response
	t    *testing.T
	body string
}

// send makes a request such as "GET /path", with headers as names and values in turn.
func (c *client) send(request, body string, headers ...string) *response {
	c.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	req, err := http.NewRequest(method, c.URL+strings.TrimPrefix(path, c.URL), strings.NewReader(body))
	if err != nil {
		c.t.Fatal(err)
	}
	req.Header.Set("x-api-key", opencloudtest.Key)
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		c.t.Fatal(err)
	}
	defer res.Body.Close()
	text, err := io.ReadAll(res.Body)
	if err != nil {
		c.t.Fatal(err)
	}
	r := &response{res, c.t, string(text)}
	c.checkAgainstSpec(r)
	return r
}

// want is send for a request that must have that status.
func (c *client) want(status int, request, body string, headers ...string) *response {
	c.t.Helper()
	r := c.send(request, body, headers...)
	if r.StatusCode != status {
		c.t.Fatalf("%.200s: got %d %.300s, want %d", request, r.StatusCode, r.body, status)
	}
	return r
}

func (c *client) ok(request, body string, headers ...string) *response {
	c.t.Helper()
	return c.want(http.StatusOK, request, body, headers...)
}

func (c *client) put(key, value string) *response {
	c.t.Helper()
	return c.ok("PATCH "+entries+"/"+key+"?allowMissing=true", `{"value":`+value+`}`)
}

func (c *client) eval(source, want string) {
	c.t.Helper()
	if got := c.Eval(source); got != want {
		c.t.Errorf("the script returned %s, want %s", got, want)
	}
}

// list follows a listing's tokens, and returns a field of its items, with "|" between pages.
func (c *client) list(path, field string) string {
	c.t.Helper()
	name, next := "pageToken", "nextPageToken"
	if strings.HasPrefix(path, storesV1) {
		name, next = "cursor", "nextPageCursor"
	}
	var pages []string
	for token := ""; len(pages) == 0 || token != ""; {
		r := c.ok("GET "+path+"&"+name+"="+token, "")
		pages, token = append(pages, r.get(field)), r.get(next)
	}
	return strings.Join(pages, "|")
}

func decode(text string) (value any, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

// get returns what stands at a dotted path: a string's text, other JSON, or ""
// for nothing. A name on an array gives that field of each item, with spaces between.
func (r *response) get(path string) string {
	r.t.Helper()
	value, err := decode(r.body)
	if err != nil {
		r.t.Fatalf("%q is not JSON: %v", r.body, err)
	}
	return pick(value, path)
}

func pick(value any, path string) string {
	name, rest, _ := strings.Cut(path, ".")
	if list, ok := value.([]any); ok && path != "" {
		if i, err := strconv.Atoi(name); err == nil && i < len(list) {
			return pick(list[i], rest)
		}
		var all []string
		for _, item := range list {
			all = append(all, pick(item, path))
		}
		return strings.Join(all, " ")
	}
	if path != "" {
		object, _ := value.(map[string]any)
		if member, ok := object[name]; ok {
			return pick(member, rest)
		}
		return ""
	}
	if text, ok := value.(string); ok {
		return text
	}
	text, _ := json.Marshal(value)
	return string(text)
}

// has checks paths and values in turn. A path such as "@name" is a header.
func (r *response) has(pairs ...any) *response {
	r.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		path, want := fmt.Sprint(pairs[i]), fmt.Sprint(pairs[i+1])
		var got string
		if name, isHeader := strings.CutPrefix(path, "@"); isHeader {
			got = r.Header.Get(name)
		} else {
			got = r.get(path)
		}
		if got != want {
			r.t.Errorf("%s %s: %q is %.300q, want %q", r.Request.Method, r.Request.URL.Path, path, got, want)
		}
	}
	return r
}
