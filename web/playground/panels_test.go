package playground

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// inPanel is JavaScript for the first element of a panel that a selector matches.
func inPanel(name, selector string) string {
	return fmt.Sprintf("document.querySelector(%q)", "[data-panel="+name+"] "+selector)
}

func (b tab) awaitInPanel(name, words string) {
	b.t.Helper()
	b.await(fmt.Sprintf("%s.textContent.includes(%q)", inPanel(name, ""), words))
}

// press works a panel's button with the keyboard.
func (b tab) press(name, label string) {
	b.t.Helper()
	button := fmt.Sprintf(`[...%s.querySelectorAll("button")].find((b) => b.textContent.includes(%q) || b.ariaLabel === %[2]q)`, inPanel(name, ""), label)
	b.await("!!" + button)
	b.eval(button + ".focus()")
	b.do(chromedp.KeyEvent(kb.Enter))
}

// fill types over a panel's field.
func (b tab) fill(name, field, text string) {
	b.t.Helper()
	input := inPanel(name, "[name="+field+"]")
	b.await("!!" + input)
	b.eval(input + ".focus(); " + input + ".select()")
	b.insert(text)
}

func (b tab) runToEnd(source string) {
	b.t.Helper()
	b.paste(prelude + source)
	b.click("run")
	b.awaitText("output", "Finished")
}

func TestPanelsInBrowser(t *testing.T) {
	scenario := scenarios(t, start(t))

	scenario("a live key and its gauge leave typing alone", func(b tab) {
		b.choose("speed", "1")
		b.paste(prelude + `for i = 1, 1000 do store:SetAsync("count", i) task.wait(0.2) end`)
		b.click("run")
		b.press("keys", "count")
		b.press("keys", "‹")
		b.await(`!!` + inPanel("keys", "[name=scope]"))
		b.fill("keys", "prefix", "cou")
		b.await(inPanel("keys", "[data-view]") + `.dataset.view.includes("prefix=cou")`)
		spent := `Number(` + inPanel("quotas", "[aria-label='Server 1 StandardWrite']") + `?.ariaValueNow)`
		b.eval(`window.row = ` + inPanel("keys", ".rows li") + `; window.value = row.textContent; window.spent = ` + spent)
		b.await(`row.isConnected && row.textContent !== value && row.getAnimations().length > 0 && ` + spent + ` > spent`)
		b.insert("nt")
		b.await(`document.activeElement.value === "count"`)
	})

	scenario("a version is compared and brought back", func(b tab) {
		b.runToEnd(`store:SetAsync("User_1", { Coins = 100 }) task.wait(3600) store:SetAsync("User_1", { Coins = -5 })`)
		b.press("keys", "User_1")
		b.press("keys", "Compare")
		b.awaitInPanel("keys", "value.Coins")
		b.press("keys", "Revert")
		b.await(inPanel("keys", "pre") + `.textContent.includes('"Coins": 100')`)
		b.await(inPanel("keys", "") + `.contains(document.activeElement)`)
	})

	scenario("a draft outlives bad JSON and a dropped connection", func(b tab) {
		b.runToEnd(`store:SetAsync("User_1", 1)`)
		b.press("keys", "User_1")
		b.press("keys", "Edit")
		b.fill("keys", "value", `{"id": 9007199254740993`)
		b.press("keys", "Save")
		b.await(`!!` + inPanel("keys", "[data-failed]"))
		b.eval(`const send = WebSocket.prototype.send
			WebSocket.prototype.send = function () { WebSocket.prototype.send = send; this.close() }`)
		b.press("keys", "Save")
		b.await(`!` + inPanel("keys", "[data-failed]"))
		b.eval(inPanel("keys", "textarea") + `.value += "}"`)
		b.press("keys", "Save")
		b.await(inPanel("keys", "pre") + `?.textContent.includes('"id": 9007199254740993')`)
	})

	scenario("the timeline shows a conflict, with its line", func(b tab) {
		b.paste("-- sandstore: servers=2\n" + prelude + `
			for _ = 1, 5 do store:UpdateAsync("coins", function(n) return (n or 0) + 1 end) end`)
		b.click("run")
		b.awaitText("output", "Finished")
		b.click("show-timeline")
		b.await(`document.querySelectorAll(".lane").length === 2 && !!` + inPanel("timeline", ".lane [data-hue=conflict]"))
		b.press("timeline", "Conflict")
		b.awaitInPanel("timeline", "main.server.luau:3")
	})

	scenario("markup in names, keys and values stays text", func(b tab) {
		const markup = `"'></textarea><img src=x onerror=alert(1)>`
		b.runToEnd("local markup = [[" + markup + `]] DS:GetDataStore(markup, markup):SetAsync(markup, "</textarea><u>value</u>")`)
		const clean = `!document.querySelector(".live :is(img, u, [onerror])")`
		b.awaitInPanel("keys", "<u>value</u>")
		b.awaitInPanel("quotas", markup)
		b.await(clean)
		b.press("keys", markup+"/"+markup)
		b.press("keys", "Edit")
		b.await(inPanel("keys", "textarea") + `?.value === '"</textarea><u>value</u>"' && ` + clean)
		b.click("show-timeline")
		b.press("timeline", "SetAsync")
		b.awaitInPanel("timeline", "<u>value</u>")
		b.await(clean)
	})

	scenario("forgetting a user reports what remains", func(b tab) {
		b.runToEnd(`DS:GetDataStore("PlayerData"):SetAsync("User_42", 1) ordered:SetAsync("42", 7)`)
		b.click("show-operations")
		b.fill("operations", "user", "42")
		b.press("operations", "Forget")
		b.awaitInPanel("operations", "Erased for user 42")
		b.awaitInPanel("operations", "Ordered/42")
	})
}
