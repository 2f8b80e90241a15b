package opencloud_test

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
)

func TestRESTThrottlesAScript(t *testing.T) {
	c := start(t)
	for i := range 300 {
		c.put(fmt.Sprint(i), "1").has("@x-ratelimit-remaining", 299-i)
	}
	write := getPlayers + `local ok, err = pcall(store.SetAsync, store, "a", 1) return ok or err`
	c.eval(write, `["StandardWriteExperienceThrottled: StandardWrite request was throttled by experience limits."]`)
	c.Advance(time.Minute)
	c.eval(write, `[true]`)
}

func TestAScriptThrottlesRESTButNotV1(t *testing.T) {
	c := start(t, func(config *sim.Config) { config.Limits.Server.StandardWrite.Base = 1000 })
	c.Eval(getPlayers + `for i = 1, 300 do task.spawn(store.SetAsync, store, i, i) end task.wait(20.5)`)
	c.want(429, "POST "+entries+"?id=a", `{"value":1}`).has("code", "RESOURCE_EXHAUSTED", "@retry-after", 40)
	c.want(404, "GET "+entries+"/a", "")
	c.ok("POST "+entryV1+playerV1, "1")
	c.Advance(40 * time.Second)
	c.put("a", "2")
}

func TestV1HasLimitsOfItsOwn(t *testing.T) {
	c := start(t)
	for range 300 {
		c.ok("POST "+orderedV1+"/a:increment", `{"amount":1}`)
	}
	c.Advance(15 * time.Second)
	c.want(429, "POST "+orderedV1+"/a:increment", `{"amount":1}`).has("@retry-after", 45)
	c.ok("POST "+ordered+"/a:increment", `{"amount":1}`).has("value", 301, "@x-ratelimit-remaining", 299)

	large := `"` + strings.Repeat("x", 4*wire.MB-2) + `"`
	c.ok("POST "+entryV1+playerV1, large)
	c.ok("POST "+entryV1+playerV1, large)
	c.want(429, "POST "+entryV1+playerV1, large).has("errorDetails.datastoreErrorCode", "TooManyRequests")
	for range 5 {
		c.ok("GET "+entryV1+playerV1, "")
	}
	c.want(429, "GET "+entryV1+playerV1, "")

	unlimited := start(t, limitsOff)
	for range 6 {
		unlimited.ok("POST "+inputs, `{"size":1}`)
	}
}

// An update that corrupts data is published at 3:30. Only a snapshot keeps what was saved since 3:00.
func TestASnapshotAt329(t *testing.T) {
	for _, snapshot := range []bool{false, true} {
		c := start(t)
		c.Advance(2*time.Hour + 50*time.Minute)
		c.Eval(getPlayers + `store:SetAsync("a", "at 2:50") task.wait(25 * 60) store:SetAsync("a", "at 3:15") task.wait(14 * 60)`)
		want := "at 2:50"
		if snapshot {
			taken := c.ok("POST "+universe+"/data-stores:snapshot", "{}").has("newSnapshotTaken", true).get("latestSnapshotTime")
			c.equal(taken[:16], "2026-01-01T03:29")
			c.ok("POST "+universe+"/data-stores:snapshot", "{}").has("newSnapshotTaken", false, "latestSnapshotTime", taken)
			want = "at 3:15"
		}
		c.Eval(getPlayers + `task.wait(60) store:SetAsync("a", "corrupt")`)
		c.ok("GET "+entries+"/a", "").has("value", "corrupt")
		c.ok("GET "+entries+"/a@latest:2026-01-01T03:29:30Z", "").has("value", want)
	}
}

func TestFlushKeepsLiveAndTestApart(t *testing.T) {
	const (
		structures = `local m = game:GetService("MemoryStoreService")
			local hash, sorted, queue = m:GetHashMap("h"), m:GetSortedMap("s"), m:GetQueue("q") `
		fill  = structures + `hash:SetAsync("k", 1, 600) sorted:SetAsync("k", 1, 600) queue:AddAsync(1, 600)`
		count = structures + `return (hash:GetAsync("k") or 0) + sorted:GetSizeAsync() + queue:GetSizeAsync()`
	)
	for _, test := range []struct {
		studio                bool
		own, other, wrongPoll string
	}{{false, "", "?scope=TEST", "?scope=TEST"}, {true, "?scope=TEST", "?scope=LIVE", ""}} {
		c := start(t, func(config *sim.Config) { config.Studio = test.studio })
		c.Eval(fill)
		c.ok("POST "+universe+"/memory-store:flush"+test.other, "")
		c.eval(count, "[3]")
		path := c.ok("POST "+universe+"/memory-store:flush"+test.own, "").has("done", "").get("path")
		c.want(404, "GET /"+path+test.wrongPoll, "")
		c.ok("GET /"+path+test.own, "").has("done", true, "error", "")
		c.eval(count, "[0]")
	}
}

func TestAKeyHoldingNaNIsUnreadable(t *testing.T) {
	c := start(t)
	for _, value := range []string{"0/0", "{stats = {1, -math.huge}}", "math.huge"} {
		version := strings.Trim(c.Eval(getPlayers+`return store:SetAsync("a", `+value+`)`), `["]`)
		c.want(400, "GET "+entries+"/a", "").has("code", "FAILED_PRECONDITION")
		c.want(400, "GET "+entries+"/a@"+version, "")
		c.want(400, "GET "+entryV1+playerV1, "")
	}
	c.ok("GET "+entries, "").has("dataStoreEntries.id", "a")
	c.Eval(getPlayers + `store:SetAsync("b", game:GetService("HttpService"):JSONEncode({0/0}))`)
	c.ok("GET "+entries+"/b", "")
	c.put("a", "0")
	c.ok("GET "+entries+"/a", "").has("value", 0)
}

func TestADeletedStoreIsRestoredOnDay29AndGoneOnDay31(t *testing.T) {
	const store = universe + "/data-stores/Players"
	c := start(t)
	c.put("a", "1")
	c.ok("DELETE "+store, "").has("state", "DELETED", "expireTime", "2026-01-31T00:00:00Z")
	c.want(400, "GET "+entries+"/a", "").has("message", "The data store is deleted.")
	c.eval(getPlayers+`return pcall(store.GetAsync, store, "a")`, `[false,"DatastoreDeleted: The data store is deleted."]`)
	c.ok("GET "+universe+"/data-stores", "").has("dataStores", "[]")
	c.ok("GET "+universe+"/data-stores?showDeleted=true", "").has("dataStores.state", "DELETED")
	c.Advance(29 * wire.Day)
	c.ok("POST "+store+":undelete", "{}")
	c.ok("GET "+entries+"/a", "").has("value", 1)

	c.ok("DELETE "+store, "")
	c.Advance(31 * wire.Day)
	c.want(404, "POST "+store+":undelete", "{}")
	c.want(404, "GET "+entries+"/a", "")
	c.ok("GET "+universe+"/data-stores?showDeleted=true", "").has("dataStores", "[]")
}

func TestExactIntegersStayExact(t *testing.T) {
	const odd = "9007199254740993" // 2^53 + 1
	c := start(t)
	c.put("list", `[`+odd+`, 123456789012345678901234567890]`)
	c.ok("GET "+entries+"/list", "").has("value", `[`+odd+`,123456789012345678901234567890]`)
	c.put("a", odd)
	c.ok("POST "+entries+"/a:increment", `{"amount":`+odd+`,"users":["users/`+odd+`"]}`).has("value", "18014398509481986", "users.0", "users/"+odd)
	c.ok("POST "+entryV1+"/increment"+playerV1+"&incrementBy=-"+odd, "").has("", odd)
	c.ok("POST "+ordered+"?id=most", `{"value":9223372036854775807}`).has("value", "9223372036854775807")
	c.want(400, "POST "+ordered+"/most:increment", `{"amount":1}`)
	c.ok("GET "+ordered+"?filter=entry<=9223372036854775806", "").has("orderedDataStoreEntries", "[]")
	c.ok("POST "+ordered+"?id=rounded", `{"value":2.5}`).has("value", 3)
	c.ok("POST "+queue, `{"data":`+odd+`}`).has("data", odd)
}

func TestKeysMayHoldAnyCharacter(t *testing.T) {
	c := start(t)
	for _, key := range []string{"a:b", "a@b", "a/b", "a//../b", "x:increment", "x:listRevisions", "50% é+?#&", "a@latest"} {
		path := "/cloud/v2/" + c.ok("POST "+entries+"?id="+url.QueryEscape(key), `{"value":1}`).has("id", key).get("path")
		c.ok("POST "+path+":increment", `{"amount":1}`).has("id", key, "value", 2)
		c.ok("PATCH "+path, `{"value":3}`).has("id", key)
		if !strings.Contains(key, "@") {
			c.ok("GET "+path, "").has("value", 3)
		}
		c.ok("GET "+path+"@latest", "").has("id", key, "value", 3)
		c.ok("GET /cloud/v2/"+c.ok("GET "+path+":listRevisions", "").get("dataStoreEntries.0.path"), "").has("value", 3)
		c.eval(getPlayers+fmt.Sprintf(`return (store:GetAsync(%q))`, key), "[3]")
		c.ok("DELETE "+path, "")
		c.ok("GET /"+c.ok("POST "+sortedMap+"?id="+url.QueryEscape(key), `{"value":1}`).get("path"), "").has("id", key)
	}
	c.want(400, "GET "+entries+"/a@b", "").has("message", "Invalid version id.")
}

func TestConcurrentUpdatesWithEtagsLoseNothing(t *testing.T) {
	c := start(t, limitsOff)
	c.put("a", "0")
	var writers sync.WaitGroup
	for range 4 {
		writer := &client{c.Server, t, map[*operation]bool{}}
		writers.Go(func() {
			for done := 0; done < 20; {
				old := writer.send("GET "+entries+"/a", "")
				var n int
				_, _ = fmt.Sscan(old.get("value"), &n)
				status := writer.send("PATCH "+entries+"/a", fmt.Sprintf(`{"value":%d,"etag":%q}`, n+1, old.get("etag"))).StatusCode
				if status != 409 {
					done++
				}
			}
		})
	}
	writers.Wait()
	c.ok("GET "+entries+"/a", "").has("value", 80)
}

func TestAWriteIsOnTheStreamAndDurableBeforeItsAnswer(t *testing.T) {
	var applied, saved atomic.Int64
	var diskFull atomic.Bool
	c := start(t, func(config *sim.Config) {
		config.OnEvent = func(e *sim.Event) {
			if e.Kind == sim.Request && e.Server == 0 {
				applied.Add(1)
			}
		}
		config.Checkpoint = func() error {
			if diskFull.Load() && applied.Load() > saved.Load() {
				return errors.New("the disk is full")
			}
			saved.Store(applied.Load())
			return nil
		}
	})
	for i, request := range []string{"POST " + entries + "?id=a", "POST " + universe + "/data-stores:snapshot", "POST " + queue, "GET " + queue + ":read"} {
		if c.ok(request, `{"value":1,"data":1}`); saved.Load() != int64(i+1) {
			t.Errorf("%s was answered with %d of %d requests saved", request, saved.Load(), i+1)
		}
	}
	diskFull.Store(true)
	c.want(503, "PATCH "+entries+"/a", `{"value":2}`).has("code", "UNAVAILABLE")
}
