package playground

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// findBrowser returns $SANDSTORE_BROWSER, or a Chromium from the PATH.
func findBrowser(t *testing.T) string {
	if path := os.Getenv("SANDSTORE_BROWSER"); path != "" {
		return path
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const missing = "no browser: put chromium on the PATH, or set SANDSTORE_BROWSER"
	if os.Getenv("CI") != "" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return ""
}

// tab is a browser's tab with the playground in it.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func openBrowser(t *testing.T, server *httptest.Server) context.Context {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findBrowser(t)), chromedp.Headless, chromedp.WindowSize(1366, 768),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	}
	for _, flag := range []string{"disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(closeBrowser)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx, chromedp.Navigate(server.URL)); err != nil {
		t.Fatal(err)
	}
	return ctx
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, waitLimit)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// await waits until a JavaScript expression is true.
func (b tab) await(expression string) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, chromedp.Poll[chromedp.Void](expression, chromedp.WithPollingTimeout(waitLimit))); err != nil {
		page, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body.innerText"))
		b.t.Fatalf("%s: %v; the page shows\n%s", expression, err, page)
	}
}

func (b tab) awaitText(id, words string) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.getElementById(%q).textContent.includes(%q)", id, words))
}

// eval runs JavaScript, and waits for any promise that it gives.
func (b tab) eval(script string) {
	b.t.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf("window.done = false; Promise.resolve().then(async () => { %s }).then(() => done = true); 0", script)))
	b.await("window.done")
}

// load reloads the page, and gives it the editor's module as "editor".
func (b tab) load() {
	b.t.Helper()
	b.do(chromedp.Reload())
	b.awaitText("status", "Ready")
	b.await(`document.getElementById("editor-panel").ariaBusy === "false"`)
	b.eval(`window.editor = await import("/static/editor/editor.js"); window.confirm = () => true`)
}

// awaitSource waits until the first file has a text.
func (b tab) awaitSource(text string) {
	b.t.Helper()
	b.await("editor.getFiles()[0].text === " + strconv.Quote(text))
}

func (b tab) insert(text string) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		b.t.Fatal(err)
	}
}

// paste replaces the text of the open file.
func (b tab) paste(source string) {
	b.t.Helper()
	b.eval(`const text = document.querySelector(".cm-content, #source"); text.focus(); text.select?.()`)
	b.do(chromedp.KeyEvent("a", chromedp.KeyModifiers(kb.ModifierCtrl)))
	b.insert(source)
}

// scenarios opens a browser, and returns what plays a subtest in it as a new visitor.
func scenarios(t *testing.T, server *httptest.Server) func(name string, play func(b tab)) {
	browser := openBrowser(t, server)
	return func(name string, play func(b tab)) {
		t.Run(name, func(t *testing.T) {
			b := tab{t, browser}
			b.eval(`localStorage.clear(); history.replaceState(null, "", "/")`)
			b.load()
			play(b)
		})
	}
}

func (b tab) click(id string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS("#" + id)))
}

func TestInBrowser(t *testing.T) {
	scenario := scenarios(t, start(t))

	scenario("a pasted script shows its output and its key", func(b tab) {
		b.do(chromedp.Evaluate[chromedp.Void]("window.sameDocument = true"))
		b.paste(prelude + `store:SetAsync("User_7", { Gems = 3 }) print("saved", store:GetAsync("User_7").Gems)`)
		b.click("run")
		b.awaitText("output", "saved 3")
		b.awaitText("keys", `{"Gems":3}`)
		b.await(`document.querySelector("[role=meter][aria-label=StandardWrite]").ariaValueNow === "1"`)
		b.await("window.sameDocument")

		b.do(chromedp.Reload())
		b.awaitText("output", "saved 3")
		b.awaitText("keys", "User_7")
	})

	scenario("Stop ends an endless script", func(b tab) {
		b.paste(`print("looping") while true do task.wait() end`)
		b.click("run")
		b.awaitText("output", "looping")
		b.click("stop")
		b.awaitText("output", "Interrupted")
		b.awaitText("status", "Ready")
	})

	scenario("markup stays text", func(b tab) {
		const markup = `"'></code><img src=x onerror=alert(1)>`
		b.paste(prelude + "local markup = [[" + markup + `]]
			DS:GetDataStore(markup, markup):SetAsync(markup, "<u>value</u>")
			sorted:SetAsync(markup, "<u>item</u>", 60, markup)
			print(markup) warn(markup) error(markup)`)
		b.click("run")
		b.awaitText("output", "main.server.luau:4: "+markup)
		for _, words := range []string{markup, "<u>value</u>", "<u>item</u>"} {
			b.awaitText("keys", words)
		}
		b.await(`!document.querySelector("main img, main u, [onerror]")`)
	})

	scenario("a dropped connection comes back with the whole state", func(b tab) {
		b.do(chromedp.Evaluate[chromedp.Void](`
			const send = WebSocket.prototype.send;
			WebSocket.prototype.send = function (data) {
				WebSocket.prototype.send = send;
				this.send(data);
				this.close();
			}`))
		b.paste(prelude + `store:SetAsync("unseen", 1) print("while away")`)
		b.click("run")
		b.awaitText("output", "Finished")
		b.awaitText("keys", "unseen")
		b.await(`document.querySelectorAll("#output li").length === 2`)
	})
}
