package playground

import (
	"strings"
	"testing"
	"time"

	"github.com/sandstore/sandstore/stores/wire"
)

func TestSourceSize(t *testing.T) {
	c := join(t, start(t), "")
	limit := DefaultLimits().SourceBytes
	const script = "print('fits') --"
	c.run(script + strings.Repeat("\x01", limit-len(script)))
	c.expect("output", "fits")
	for _, size := range []int{limit + 1, 10 * limit} {
		c.run(strings.Repeat(" ", size))
		c.expectRefusal("limit of 256 KB")
	}
}

func TestFuelAndMemory(t *testing.T) {
	c := join(t, start(t, func(l *Limits) { l.Fuel = 5_000_000 }), "")
	c.run("while true do end")
	c.expect("output", "Script timeout")
	c.run("local kept = {} while true do table.insert(kept, buffer.create(2^22)) task.wait() end")
	c.expect("output", "memory")
	c.run("print('afterwards')")
	c.expect("output", "afterwards")
}

func TestOutputSize(t *testing.T) {
	c := join(t, start(t, func(l *Limits) { l.OutputLines, l.LineBytes = 4, 101 }), "")
	c.run(`for i = 1, 100 do print("line " .. i) end print(string.rep("é", 100)) print("bad \255 byte")`)
	c.expect("output", "line 100", " "+strings.Repeat("é", 50)+"… (100 more bytes)", "bad \uFFFD byte")
	c.expect("dropped", "99 earlier lines")
	if len(c.lines) != 4 {
		t.Errorf("%d lines were kept", len(c.lines))
	}
}

func TestKeysShownAreBounded(t *testing.T) {
	c := join(t, start(t), "")
	c.run(prelude + `
		for i = 1, 60 do store:SetAsync("key" .. i, string.rep("v", 5000)) end
		for i = 1, 20 do MS:GetHashMap("map" .. i):SetAsync("k", 1, 600) end`)
	c.expect("keys", "60 keys", "Only the first 50", "more bytes)", "more stores than")
	if size := len(c.fragments["keys"]); size > 50*wire.KB {
		t.Errorf("the keys take %d bytes", size)
	}
}

func TestStoredBytes(t *testing.T) {
	c := join(t, start(t, func(l *Limits) { l.StoredBytes = wire.MB }), "")
	const value = `local value = string.rep("x", 100000) `
	if c.run(prelude + value + `for i = 1, 30 do store:SetAsync("k", value) end`); c.shows("output", "limit of 1 MB") {
		t.Error("values that were replaced still count")
	}
	c.expect("usage", `KeyWrite 2,940 of 4,096 KB a minute · key "k" of data store "Store"`)
	// Old versions of one key, which compress to nothing.
	c.run(prelude + value + `while true do store:SetAsync("k", value) task.wait(3600) end`)
	c.expect("output", "limit of 1 MB")
	if c.run(`print("it ran")`); c.shows("output", "it ran") {
		t.Error("a full room still runs scripts")
	}
	c.send(command{Do: "reset"})
	c.run(`print("it ran")`)
	c.expect("output", "it ran")
}

func TestRoomsAreBoundedAndIdleOnesClose(t *testing.T) {
	const idle = 20 * time.Millisecond
	server := start(t, func(l *Limits) { l.Rooms, l.Watchers, l.Idle = 1, 1, idle })
	first := join(t, server, "")
	first.send(command{Do: "run", Files: script("while true do task.wait() end")})
	time.Sleep(3 * idle) // a watched room stays
	join(t, server, "").expectRefusal("all 1 rooms")
	join(t, server, first.room).expectRefusal("already open in 1 tabs")

	first.leave()
	for deadline := time.Now().Add(waitLimit); join(t, server, "").room == ""; time.Sleep(idle) {
		if time.Now().After(deadline) {
			t.Fatal("the idle room was never closed")
		}
	}
	join(t, server, first.room).expectRefusal("all 1 rooms")
}
