package playground

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sandstore/sandstore/stores/wire"
)

// timed does something on the page, and gives the milliseconds until the first
// frame in which a condition is true.
const timed = `window.timed = (act, done) => new Promise((resolve) => {
	const began = performance.now();
	const observer = new MutationObserver(() => {
		if (!done()) return;
		observer.disconnect();
		requestAnimationFrame(() => resolve(performance.now() - began));
	});
	observer.observe(document.body, { childList: true, subtree: true, characterData: true });
	act();
});
window.shows = (id, words) => document.getElementById(id).textContent.includes(words)`

// number returns the value of an expression, which may await.
func (b tab) number(expression string) float64 {
	b.t.Helper()
	b.eval("window.result = " + expression)
	n, err := chromedp.Run(b.ctx, chromedp.Evaluate[float64]("result"))
	if err != nil {
		b.t.Fatal(err)
	}
	return n
}

func reportSpread(b *testing.B, name string, milliseconds []float64) {
	slices.Sort(milliseconds)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds[len(milliseconds)/2], name+"-median-ms")
	b.ReportMetric(milliseconds[len(milliseconds)*95/100], name+"-p95-ms")
}

// BenchmarkRunToFirstOutput times, in the browser, from the click to the frame that shows the line.
func BenchmarkRunToFirstOutput(b *testing.B) {
	for _, neighbours := range []int{0, 5} {
		b.Run(fmt.Sprint(neighbours, " busy rooms"), func(b *testing.B) {
			server := start(b, func(l *Limits) { l.Fuel = 1e15 })
			page := tab{b, openBrowser(b, server)}
			page.load()
			page.eval(timed)
			for i := range neighbours {
				busy := join(b, server, "")
				busy.launch(`print("busy") ` + []string{
					`while true do end`,
					`while true do local kept = {} for i = 1, 40 do kept[i] = buffer.create(2^20) end task.wait() end`,
				}[i%2])
				busy.awaitText("output", "busy")
			}
			var times []float64
			once := func() float64 {
				mark := fmt.Sprintf("run %d.", len(times))
				page.paste(prelude + fmt.Sprintf(`pcall(store.SetAsync, store, "k", 1) print(%q)`, mark))
				took := page.number(fmt.Sprintf(`await timed(() => document.getElementById("run").click(), () => shows("output", %q))`, mark))
				page.awaitText("status", "Ready")
				return took
			}
			times = append(times, once()) // which warms up, and does not count
			for b.Loop() {
				times = append(times, once())
			}
			reportSpread(b, "run", times[1:])
		})
	}
}

// BenchmarkBusyPage watches the keys of a store of 100,000 while a script writes
// 1,000 a second. It times the gaps between frames, and a command's round trip.
func BenchmarkBusyPage(b *testing.B) {
	page := tab{b, openBrowser(b, start(b, func(l *Limits) { l.StoredBytes = 256 * wire.MB }))}
	page.load()
	page.eval(timed)
	page.paste("-- sandstore: limits=off\n" + prelude + `for i = 1, 100000 do pcall(store.SetAsync, store, "User_" .. i, { Coins = i }) end`)
	page.click("run")
	page.awaitText("output", "100,000 keys changed")
	page.choose("speed", "1")
	page.paste("-- sandstore: limits=off\n" + prelude + `_G.writes = 0
		local began, sent = os.clock(), 0
		while task.wait() do
			while sent < 1000 * (os.clock() - began) do
				sent += 1
				task.spawn(function()
					if pcall(store.SetAsync, store, "User_" .. (if sent % 10 == 0 then 1 else math.random(100000)), { Coins = sent }) then _G.writes += 1 end
				end)
			end
		end`)
	page.click("run")
	page.awaitText("status", "Running")
	page.awaitText("stores-view", "User_1")
	page.eval(`window.gaps = []; let last = performance.now();
		requestAnimationFrame(function frame(now) { gaps.push(now - last); last = now; requestAnimationFrame(frame) });
		window.ask = (source, answer) => timed(() => {
			const bar = document.getElementById("command");
			bar.value = source;
			bar.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
		}, () => shows("output", answer))`)

	const written = `Number(document.getElementById("output").textContent.match(/: (\d+)"$/)[1])`
	page.eval(`await ask('"so" .. " far: " .. _G.writes', "so far: "); window.before = ` + written + `; window.began = performance.now()`)

	var trips []float64
	for b.Loop() {
		page.eval(`await new Promise((resume) => setTimeout(resume, 200))`)
		trips = append(trips, page.number(fmt.Sprintf(`await ask('"writes " .. %d .. ": " .. _G.writes', "writes %[1]d: ")`, len(trips))))
	}
	reportSpread(b, "command", trips)
	b.ReportMetric(page.number(`gaps.sort((x, y) => x - y)[Math.floor(gaps.length * 0.95)]`), "frame-p95-ms")
	b.ReportMetric(page.number(`Math.max(...gaps)`), "frame-max-ms")
	b.ReportMetric(page.number(`1000 * (`+written+` - before) / (performance.now() - began)`), "writes/s")
}
