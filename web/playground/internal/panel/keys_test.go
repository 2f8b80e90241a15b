package panel

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

func (v *visit) stored(key string) wire.Entry {
	entry, _ := v.Universe().Peek(v.Now(), stores.Place{Name: "Store", Scope: wire.DefaultScope}, key)
	return entry
}

func TestEveryKindOfStructure(t *testing.T) {
	v := newVisit(t, limitsOff)
	v.play(`store:SetAsync("k", { a = 1 }, { 7, 8 }) ordered:SetAsync("low", 1) ordered:SetAsync("high", 9)
		sorted:SetAsync("s", true, 90, "by") queue:AddAsync("first", 600, 2) queue:AddAsync("second", 600) queue:ReadAsync(1)`)
	v.Advance(10 * time.Second)
	v.sees(Keys, `k {"a":1} user ids 7, 8`, "#1 high 9 #2 low 1", `sort key "by" · expires in 1 min 20 s`,
		"2 items · 1 hidden", `"first" priority 2 · hidden for 20 s`)
	v.Advance(80 * time.Second)
	v.misses(Keys, "Sorted")
	v.misses(Keys, "hidden")
}

func TestPagingAndSearch(t *testing.T) {
	v := newVisit(t, limitsOff)
	v.play(`for i = 10, 69 do store:SetAsync("k" .. i, i) ordered:SetAsync("k" .. i, i) end
		DS:GetDataStore("Store", "other"):SetAsync("elsewhere", 1)
		for i = 10, 29 do MS:GetHashMap("Map" .. i):SetAsync("k", 1, 60) end`)
	v.sees(Keys, "Store data store 61 keys", "Map19")
	v.press(Keys, "Next page")
	v.sees(Keys, "Map20", "Map29")
	v.misses(Keys, "Map19")

	v.act(Keys, "search", query("prefix", "Ord"))
	v.press(Keys, "Ordered")
	v.press(Keys, "Next page")
	v.press(Keys, "Next page")
	v.sees(Keys, "60 keys", "#51 k19 19", "Page 3")
	v.press(Keys, "k19")
	v.press(Keys, "‹ Ordered")
	v.press(Keys, "Previous page")
	v.sees(Keys, "#26 k44 44")

	v.press(Keys, "‹ Stores")
	v.press(Keys, "Browse all")
	v.act(Keys, "search", query("prefix", "k6", "scope", "global"))
	v.sees(Keys, "k60", "k69")
	v.misses(Keys, "k59")
	v.act(Keys, "search", query("prefix", "other/", "scope", ""))
	v.sees(Keys, "other/elsewhere 1")
}

func TestAKeyOfAnyBytesCanBeOpened(t *testing.T) {
	v := newVisit(t)
	v.play(`hash:SetAsync("odd/&=%+ \255\0", "found", 60)`)
	v.press(Keys, "odd/")
	v.sees(Keys, `"found" Size`)
}

func TestEditing(t *testing.T) {
	v := newVisit(t)
	v.play(`store:SetAsync("k", 1, { 7 })`)
	v.press(Keys, "k")
	v.press(Keys, "Edit")
	for message, form := range map[string][]string{
		"The value is not valid JSON":    {"value", `{"a": }`},
		"The metadata is not valid JSON": {"value", "2", "metadata", "{"},
		`"seven" is not`:                 {"value", "2", "users", "seven"},
		"remove the key instead":         {"value", "null"},
	} {
		v.act(Keys, "save", query(form...))
		v.sees(Keys, message)
	}
	if entry := v.stored("k"); entry.Value != "1" {
		t.Fatalf("bad input wrote %s", entry.Value)
	}

	v.play(`store:SetAsync("k", "meanwhile")`)
	form := query("value", "{\r\n \"id\": 9007199254740993 }", "users", "7, 8", "metadata", `{"by": "me"}`)
	v.act(Keys, "save", form)
	v.sees(Keys, "has changed since")
	if entry := v.stored("k"); entry.Value != `"meanwhile"` {
		t.Fatalf("a script's write was overwritten unasked, with %s", entry.Value)
	}
	v.act(Keys, "save", form)
	if e := v.stored("k"); e.Value != `{"id":9007199254740993}` || userIDs(e.UserIDs) != "7, 8" || e.Metadata != `{"by":"me"}` {
		t.Errorf("saved %+v", e)
	}

	v.press(Keys, "‹ Store")
	v.press(Keys, "Add")
	v.act(Keys, "save", query("key", "k", "value", "0"))
	v.sees(Keys, `a key "k" already`)
	v.act(Keys, "save", query("key", "new", "value", "0"))
	if entry := v.stored("new"); entry.Value != "0" {
		t.Errorf("added %+v", entry)
	}
}

func TestHistoryAndDeletion(t *testing.T) {
	v := newVisit(t)
	v.play(`store:SetAsync("key", { Coins = 100 }) task.wait(3600) store:SetAsync("key", { Coins = -5 })`)
	v.press(Keys, "key")
	v.press(Keys, "Compare")
	v.sees(Keys, "2 versions", "value.Coins − 100 + -5")
	v.press(Keys, "Revert")
	v.press(Keys, "Remove")
	v.sees(Keys, "holds no value")
	v.press(Keys, "Restore")
	if entry := v.stored("key"); entry.Value != `{"Coins":100}` {
		t.Errorf("restored %q", entry.Value)
	}

	v.press(Keys, "‹ Store")
	v.press(Keys, "for deletion")
	v.sees(Keys, "gone in 30 d 0 h")
	v.play(`assert(not pcall(store.GetAsync, store, "key"))`)
	v.press(Keys, "Restore")
	v.play(`assert(store:GetAsync("key").Coins == 100)`)
}

func TestCachesAgreeWithTheServers(t *testing.T) {
	v := newVisit(t, limitsOff)
	v.launch(1, `store:GetAsync("k") task.wait(3.9) assert(store:GetAsync("k") == nil) task.wait(0.2) assert(store:GetAsync("k") == 5)`)
	v.Advance(time.Second)
	v.launch(1, `store:SetAsync("k", 5)`)
	v.Advance(time.Second)
	v.press(Keys, "Server caches")
	v.sees(Keys, "Server 1 1 key Store/k nil 2 s left stale", "Server 2 1 key Store/k 5 3 s left")
	v.Advance(3500 * time.Millisecond)
	v.sees(Keys, "Server 1 1 key Store/k 5")
	v.misses(Keys, "Server 2")
	v.Server(1).Crash()
	v.misses(Keys, "Server 1")
}

func TestIndent(t *testing.T) {
	for _, value := range []string{`1`, `"a\\"`, `{}`, `[[],{},[1]]`, `{"a\"{,:":{"b":[1.5e3,"x, y",null]},"":true}`} {
		var want bytes.Buffer
		if err := json.Indent(&want, []byte(value), "", "  "); err != nil {
			t.Fatal(err)
		}
		if got, whole := indent(value, wire.KB); got != want.String() || !whole {
			t.Errorf("indent(%s) = %s, %v", value, got, whole)
		}
	}
	for _, value := range []string{strings.Repeat("[", wire.MB), `"` + strings.Repeat("é", wire.MB), strings.Repeat("1", wire.KB+1)} {
		if got, whole := indent(value, wire.KB); len(got) > 2*wire.KB || whole {
			t.Errorf("indent(%.9s…) gave %d bytes, and whole %v", value, len(got), whole)
		}
	}
}
