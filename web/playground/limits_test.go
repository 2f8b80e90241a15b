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

func TestStoredBytes(t *testing.T) {
	c := join(t, start(t, func(l *Limits) { l.StoredBytes = wire.MB }), "")
	const value = `local value = string.rep("x", 100000) `
	c.run(prelude + value + `for i = 1, 30 do store:SetAsync("k", value) end print("replaced values do not count")`)
	c.expect("output", "do not count")
	// Old versions of one key, which compress to nothing.
	const fill = prelude + value + `local n = 0 while pcall(store.SetAsync, store, "k", value) do n += 1 task.wait(3600) end print(n, "fit")`
	c.run(fill)
	c.expect("output", "S1 10 fit")
	c.use("reset", "")
	c.run(prelude + value + `store:SetAsync("other", value) print("room again")`)
	c.awaitText("output", "room again")
}

func TestBusyRoomsLeaveOthersAlone(t *testing.T) {
	server := start(t, func(l *Limits) { l.Fuel = 1e15 })
	for _, source := range []string{`while true do end`, `while true do task.wait() end`, `local t = {} while true do t[#t + 1] = buffer.create(2^20) end`} {
		busy := join(t, server, "")
		busy.launch(`print("busy") ` + source)
		busy.awaitText("output", "busy")
	}
	c := join(t, server, "")
	c.run(`for _ = 1, 1e7 do end print("served")`)
	c.expect("output", "served")
}

func TestAnUnwatchedRoomStopsItsServers(t *testing.T) {
	server := start(t, func(l *Limits) { l.Unwatched = time.Millisecond })
	c := join(t, server, "")
	c.launch(`print("up") while true do task.wait() end`)
	c.awaitText("output", "up")
	for deadline := time.Now().Add(waitLimit); !c.shows("output", "Interrupted"); c = join(t, server, c.room) {
		if time.Now().After(deadline) {
			t.Fatal("the servers never stopped")
		}
		c.leave()
		time.Sleep(50 * time.Millisecond)
	}
}

func TestRoomsAreBoundedAndIdleOnesClose(t *testing.T) {
	const idle = 20 * time.Millisecond
	server := start(t, func(l *Limits) { l.Rooms, l.Watchers, l.Unwatched, l.Idle = 1, 1, idle/2, idle })
	first := join(t, server, "")
	first.launch("while true do task.wait() end")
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
