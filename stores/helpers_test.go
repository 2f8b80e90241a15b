package stores_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

var start = wire.TimeOf(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC))

// world is a universe with a clock, for tests that tell a story.
type world struct {
	*testing.T
	*stores.Universe
	now wire.Time
}

func newWorld(t *testing.T, changes ...func(*wire.Limits)) *world {
	limits := wire.DefaultLimits()
	for _, change := range changes {
		change(&limits)
	}
	return &world{t, stores.New(limits), start}
}

func limitsOff(l *wire.Limits) { l.Off = true }

func (w *world) wait(d time.Duration) { w.now = w.now.Add(d) }

// expect applies a request and checks the status of its reply.
func (w *world) expect(status wire.Code, req wire.Request) wire.Reply {
	w.Helper()
	var reply wire.Reply
	w.Apply(w.now, &req, &reply)
	if got := reply.Status(&req); got != status {
		w.Fatalf("%s %s of %q: got %s (%v), want %s", req.Kind, req.Op, req.Key, got, reply.Err, status)
	}
	return reply
}

func (w *world) do(req wire.Request) wire.Reply {
	w.Helper()
	return w.expect(wire.Success, req)
}

func (w *world) repeat(times int, req wire.Request) {
	w.Helper()
	for range times {
		w.do(req)
	}
}

func (w *world) equal(got, want any) {
	w.Helper()
	if !reflect.DeepEqual(got, want) {
		w.Fatalf("got %v, want %v", got, want)
	}
}

func (w *world) use(name string) quota.Use {
	w.Helper()
	for _, use := range w.Usage(w.now) {
		if use.Name == name {
			return use
		}
	}
	w.Fatalf("no quota is named %s", name)
	return quota.Use{}
}

// request addresses the structure "S" of a kind.
func request(kind wire.Kind, op wire.Op, key string) wire.Request {
	return wire.Request{Kind: kind, Op: op, Name: "S", Scope: "global", Key: key, Value: "1", Expiration: 3_888_000}
}

func get(kind wire.Kind, key string) wire.Request { return request(kind, wire.OpGet, key) }

func set(kind wire.Kind, key, value string) wire.Request {
	req := request(kind, wire.OpSet, key)
	if req.Value = value; kind == wire.Queue {
		req.Op = wire.OpAdd
	}
	return req
}

func query(kind wire.Kind, op wire.Op, key string, q wire.Query) wire.Request {
	req := request(kind, op, key)
	req.Query = &q
	return req
}

func with(req wire.Request, change func(*wire.Request)) wire.Request {
	change(&req)
	return req
}

// text returns a JSON string of that many bytes.
func text(size int) string { return `"` + strings.Repeat("z", size-2) + `"` }

func keysOf(entries []wire.Entry) string {
	var keys []string
	for _, e := range entries {
		keys = append(keys, e.Key)
	}
	return strings.Join(keys, " ")
}

func valuesOf(entries []wire.Entry) string {
	var values []string
	for _, e := range entries {
		if values = append(values, e.Value); e.Deleted {
			values[len(values)-1] = "removed"
		}
	}
	return strings.Join(values, " ")
}
