package playground

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sandstore/sandstore/examples"
	"github.com/sandstore/sandstore/web/editor"
	"github.com/sandstore/sandstore/web/playground/internal/room"
)

func needBundle(t *testing.T) string {
	if editor.BundleURL() == "" {
		const missing = `no editor bundle: run "make editor"`
		if os.Getenv("CI") != "" {
			t.Fatal(missing)
		}
		t.Skip(missing)
	}
	return editor.BundleURL()
}

func (b tab) keys(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// enter presses Enter. chromedp's own would type a newline even when the page handles the key.
func (b tab) enter() {
	b.t.Helper()
	press := input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Text: "\r", WindowsVirtualKeyCode: 13}
	if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, press); err != nil {
		b.t.Fatal(err)
	}
}

func (b tab) ctrl(key string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(kb.ModifierCtrl)))
}

// awaitMatch waits until an element that a selector finds starts with some words.
func (b tab) awaitMatch(selector, words string) {
	b.t.Helper()
	b.await(fmt.Sprintf("[...document.querySelectorAll(%q)].some((e) => e.textContent.startsWith(%q))", selector, words))
}

func TestFilesAreChecked(t *testing.T) {
	c := join(t, start(t, func(l *Limits) { l.Files, l.SourceBytes = 2, 1024 }), "")
	half := strings.Repeat(" ", 513)
	for refusal, files := range map[string][]room.File{
		"1 to 2 files":       {{Name: "a.luau"}, {Name: "b.luau"}, {Name: "c.luau"}},
		"not a file name":    {{Name: "../a.luau"}},
		"two files":          {{Name: "a.luau"}, {Name: "a.luau"}},
		"limit of 1 KB":      {{Name: "a.luau", Text: half}, {Name: "b.luau", Text: half}},
		"is a server script": {{Name: "a.client.luau"}},
	} {
		c.send(room.Command{Do: "run", Files: files})
		c.expectRefusal(refusal)
	}
}

func TestEditorWithTheTextarea(t *testing.T) { playFiles(scenarios(t, startWith(t, ""))) }

func TestEditorWithCodeMirror(t *testing.T) {
	scenario := scenarios(t, startWith(t, needBundle(t)))
	playFiles(scenario)

	scenario("highlighting", func(b tab) {
		b.paste("@native function f(a: {Coins}, b): Gems return `x{a.n + 1}y` end\n" +
			"const long = [==[\n]] in]==] --[[\nnote]]\nexport type Pair<T> = { first: T }\nstore:Save()")
		for class, texts := range map[string][]string{
			"attribute": {"@native"}, "type": {"Coins", "Gems", "Pair"}, "keyword": {"return", "const", "export", "{"},
			"string": {"`x", "y`", "]] in]==]"}, "constant": {"1"}, "comment": {"note]]"}, "call": {"Save"},
		} {
			for _, text := range texts {
				b.awaitMatch(".luau-"+class, text)
			}
		}
		// The styles got past the content security policy.
		b.await(`getComputedStyle(document.querySelector(".luau-comment")).fontStyle === "italic"`)
	})

	scenario("indentation and comments", func(b tab) {
		b.paste("f(function()")
		b.enter()
		b.insert("local x = if a then 1 else 2")
		b.enter()
		b.keys("end)")
		b.ctrl("/")
		b.awaitSource("f(function()\n\tlocal x = if a then 1 else 2\n-- end)")
	})

	scenario("a syntax error is underlined until it is mended", func(b tab) {
		b.paste("print('😀') local 5")
		b.await(`document.querySelector(".cm-lintRange-error")?.textContent === "5"`)
		b.keys(kb.Backspace + "x")
		b.await(`!document.querySelector(".cm-lintRange-error")`)
	})

	scenario("completion follows types", func(b tab) {
		for source, offered := range map[string]string{
			prelude + "store:":                   "GetAsync(key: string, options",
			prelude + "sorted:GetR":              "GetRangeAsync(direction",
			`game:GetService("Mem`:               "MemoryStoreService",
			"Enum.SortD":                         "SortDirection",
			"Enum.SortDirection.":                "Descending",
			"Color3.new():":                      "Lerp",
			"task.":                              "wait(seconds",
			"local q: MemoryStoreQueue = f() q:": "ReadAsync(",
			prelude + "store:UpdateAsync('k', function(old, info) info:":                            "GetUserIds(",
			prelude + "local ok, pages = pcall(function() return store:ListKeysAsync() end) pages.": "Cursor",
			"game:GetService('Players').PlayerAdded:Connect(function(player) player.Us":             "UserId: number",
			"for _, p in game:GetService('Players'):GetPlayers() do p:K":                            "Kick(",
		} {
			b.paste(source[:len(source)-1])
			b.keys(source[len(source)-1:])
			b.awaitMatch(".cm-tooltip-autocomplete li", offered)
		}
	})

	scenario("hover", func(b tab) {
		b.paste("local s = game:GetService('DataStoreService'):GetDataStore('x')\ns:RemoveAsync('k')")
		b.eval(`const name = [...document.querySelectorAll(".luau-call")].at(-1), box = name.getBoundingClientRect();
			name.dispatchEvent(new MouseEvent("mousemove", { bubbles: true, clientX: box.x + 20, clientY: box.y + 5 }))`)
		b.awaitMatch(".cm-tooltip-hover code", "RemoveAsync(key: string)")
	})
}

// playFiles plays what must work with the bundle and without it.
func playFiles(scenario func(string, func(tab))) {
	scenario("a module is added, required, blamed, kept and closed", func(b tab) {
		b.paste(`require("./Shop").buy()`)
		b.click("add-file")
		b.keys("Shop")
		b.enter()
		b.paste("return { buy = function()\nerror('sold out') end }")
		b.load()
		b.ctrl(kb.Enter)
		b.awaitText("output", "Shop.luau:2: sold out")
		b.click("output [data-tone=failure] [data-line]")
		b.awaitMatch("[role=tab][aria-selected=true]", "Shop.luau")
		b.insert("end }")
		b.await(`editor.getFiles()[1].text === "return { buy = function()\nend }"`)
		b.click("close-file")
		b.await("editor.getFiles().length === 1")
	})

	scenario("the keyboard indents, leaves, and runs a recipe, and the draft stays", func(b tab) {
		b.paste("-- draft")
		b.keys("\t" + kb.Escape + "\t")
		b.await(`document.activeElement.id === "output-body"`)
		b.eval(`document.getElementById("examples").focus()`)
		b.keys(kb.ArrowDown)
		b.awaitSource(examples.Recipes()[0].Source)
		b.ctrl(kb.Enter)
		b.awaitText("output", "User_1 is on level 7")
		b.keys(kb.ArrowUp)
		b.awaitSource("-- draft\t")
		b.click("restore")
		b.awaitSource(examples.Welcome().Source)
	})

	scenario("a share link neither runs nor replaces a draft", func(b tab) {
		b.paste("print('é😀')")
		b.click("share")
		b.await(`window.link = document.querySelector("#editor-notice input")?.value`)
		b.paste("-- mine")
		b.eval(`history.replaceState(null, "", link)`)
		b.load()
		b.awaitSource("print('é😀')")
		b.paste("-- theirs, edited")
		b.eval(`history.replaceState(null, "", "/")`)
		b.load()
		b.awaitSource("-- theirs, edited")
		b.await(`document.getElementById("output").textContent === ""`)
		b.eval(`document.getElementById("examples").focus()`)
		b.keys(kb.Home)
		b.awaitSource("-- mine")

		b.eval(`location.hash = "#files=H4sIAAAA"`)
		b.awaitText("editor-notice", "damaged")
		b.eval(`const large = new Blob([" ".repeat(4e6)]).stream().pipeThrough(new CompressionStream("gzip"));
			location.hash = "#files=" + btoa(String.fromCharCode(...new Uint8Array(await new Response(large).arrayBuffer())))`)
		b.awaitText("editor-notice", "limit of 256 KB")
		b.awaitSource("-- mine")
	})

	scenario("the page marks lines and forbids edits", func(b tab) {
		b.eval(`editor.setFiles([{ name: "a.luau", text: "f()\r\ng()" }]); editor.setReadOnly(true);
			editor.setMarks([{ file: "a.luau", line: 2, severity: "warning", message: "no pcall" }]); editor.goTo("a.luau", 2)`)
		b.keys("x" + kb.Backspace)
		b.await(`["g()", "2"].includes(document.querySelector(".cm-lintRange-warning, #gutter mark")?.textContent)`)
		b.awaitSource("f()\ng()")
	})
}
