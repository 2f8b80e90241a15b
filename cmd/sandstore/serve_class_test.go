package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/sandstore/sandstore/examples"
	"github.com/sandstore/sandstore/sim/course"
)

// workshop is a "sandstore serve --workshop".
type workshop struct {
	t                testing.TB
	ctx              context.Context
	process          *exec.Cmd
	base, code, link string
	lessons          course.Course
}

func (w *workshop) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func startWorkshop(t testing.TB, args ...string) *workshop {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	w := &workshop{t: t, ctx: ctx, process: exec.CommandContext(ctx, "sandstore", append([]string{"serve", "--workshop", "--listen", "127.0.0.1:0"}, args...)...)}
	stdout, err := w.process.StdoutPipe()
	w.must(err)
	w.must(w.process.Start())
	t.Cleanup(w.kill)
	lines := bufio.NewScanner(stdout)
	next := func(pattern string) []string {
		lines.Scan()
		found := regexp.MustCompile(pattern).FindStringSubmatch(lines.Text())
		if found == nil {
			t.Fatalf("%q does not match %s", lines.Text(), pattern)
		}
		return found
	}
	joining := next(`join at (\S+) with the code (\S+)`)
	w.base, w.code, w.link = joining[1], joining[2], next(`link is http://[^/]+(\S+)`)[1]
	w.lessons, err = course.Load(examples.Lessons())
	w.must(err)
	return w
}

func (w *workshop) kill() {
	_ = w.process.Process.Kill() // it may be gone
	_ = w.process.Wait()
}

func newBrowser() *http.Client {
	jar, _ := cookiejar.New(nil)
	return &http.Client{Jar: jar}
}

func (w *workshop) ask(browser *http.Client, method, path, body string) (string, error) {
	r, _ := http.NewRequestWithContext(w.ctx, method, w.base+path, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := browser.Do(r)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s: %.200s", path, response.Status, text)
	}
	return string(text), err
}

func (w *workshop) join(name string) *http.Client {
	browser := newBrowser()
	_, err := w.ask(browser, http.MethodPost, "/join", url.Values{"code": {w.code}, "nickname": {name}}.Encode())
	w.must(err)
	return browser
}

func (w *workshop) connect(browser *http.Client) *websocket.Conn {
	conn, _, err := websocket.Dial(w.ctx, w.base+"/socket", &websocket.DialOptions{HTTPClient: browser})
	w.must(err)
	w.t.Cleanup(func() { _ = conn.CloseNow() })
	conn.SetReadLimit(-1)
	w.must(wsjson.Write(w.ctx, conn, map[string]string{"do": "join"}))
	return conn
}

func oneFile(text string) []map[string]string {
	return []map[string]string{{"name": "main.server.luau", "text": text}}
}

func (w *workshop) saveDraft(browser *http.Client, lesson *course.Lesson, text string) error {
	files, _ := json.Marshal(oneFile(text))
	_, err := w.ask(browser, http.MethodPut, "/lessons/"+lesson.ID+"/draft", string(files))
	return err
}

func TestAKillLosesNoDraftOrProgressThatWasAcknowledged(t *testing.T) {
	data := filepath.Join(t.TempDir(), "class.db")
	w := startWorkshop(t, "--data", data)
	ada, code, link := w.join("Ada"), w.code, w.link
	for _, lesson := range w.lessons[:3] {
		saved, begun := make(chan int), make(chan struct{})
		go func(w *workshop) { // it is still typing when the kill comes
			n := 0
			for ; w.saveDraft(ada, lesson, fmt.Sprint("-- draft ", n+1)) == nil; n++ {
				if n == 0 {
					close(begun)
				}
			}
			saved <- n
		}(w)
		select {
		case <-begun:
		case <-saved:
			t.Fatal("no draft was taken")
		}
		conn := w.connect(ada)
		w.must(wsjson.Write(w.ctx, conn, map[string]any{"do": "check", "value": lesson.ID, "files": oneFile(lesson.Solution)}))
		var answer struct{ Verdict *struct{ Passed bool } }
		for answer.Verdict == nil {
			w.must(wsjson.Read(w.ctx, conn, &answer))
		}
		w.kill()
		acknowledged := <-saved

		if w = startWorkshop(t, "--data", data); w.code != code || w.link != link {
			t.Fatal("the code or the instructor's link has changed")
		}
		page, err := w.ask(ada, http.MethodGet, "/", "")
		w.must(err)
		var kept struct {
			Drafts   map[string]string
			Progress map[string]struct{ Passed string }
		}
		w.must(json.Unmarshal([]byte(regexp.MustCompile(`(?s)id="learner-work".*?>(.*?)</script>`).FindStringSubmatch(page)[1]), &kept))
		draft, _ := strconv.Atoi(regexp.MustCompile(`\d+`).FindString(kept.Drafts[lesson.ID]))
		if draft < acknowledged || kept.Progress[lesson.ID].Passed == "" {
			t.Errorf("draft %d and a pass were acknowledged, and this was kept: %+v", acknowledged, kept)
		}
	}
}
