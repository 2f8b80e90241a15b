package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// BenchmarkClassLoad has 200 learners each save and run a lesson's starter every
// 10 seconds, three times, while 5 others loop or hoard. Use -benchtime 1x.
func BenchmarkClassLoad(b *testing.B) {
	const learners, rounds, period = 200, 3, 10 * time.Second
	w := startWorkshop(b, "--data", filepath.Join(b.TempDir(), "class.db"))
	run := func(conn *websocket.Conn, source string) error {
		return wsjson.Write(w.ctx, conn, map[string]any{"do": "run", "files": oneFile(source)})
	}
	// listen tells of each run's first line of output.
	listen := func(conn *websocket.Conn) <-chan time.Time {
		first := make(chan time.Time, 1)
		go func() {
			for {
				var m struct {
					Update struct {
						Keep  int
						Lines string
					}
				}
				if wsjson.Read(w.ctx, conn, &m) != nil {
					return
				}
				if m.Update.Keep == 0 && m.Update.Lines != "" {
					select {
					case first <- time.Now():
					default: // nobody times this one
					}
				}
			}
		}()
		for _, panel := range []string{"keys", "quotas"} { // as on the first screen
			w.must(wsjson.Write(w.ctx, conn, map[string]any{"do": "panel", "action": map[string]string{"panel": panel, "name": "show"}}))
		}
		return first
	}

	const loop = `while true do task.spawn(function() while true do end end) task.wait() end`
	const hoard = `while true do local kept = {} for i = 1, 55 do kept[i] = string.rep("x", 2^20) .. i end task.wait() end`
	var abusers []func() error
	for i, source := range []string{loop, hoard, loop, hoard, hoard} {
		conn := w.connect(w.join(fmt.Sprint("abuser ", i)))
		listen(conn)
		abusers = append(abusers, func() error { return run(conn, source) })
	}

	var mu sync.Mutex
	var waits []time.Duration
	var class []func()
	for i := range learners {
		browser := w.join(fmt.Sprint("learner ", i))
		conn := w.connect(browser)
		first := listen(conn)
		class = append(class, func() {
			start := time.Now().Add(period * time.Duration(i) / learners)
			for round := range rounds {
				time.Sleep(time.Until(start.Add(period * time.Duration(round))))
				lesson := w.lessons[(i+round)%len(w.lessons)]
				if err := w.saveDraft(browser, lesson, lesson.Starter); err != nil {
					b.Error(err)
				}
				for len(first) > 0 { // of a run that took too long
					<-first
				}
				began := time.Now()
				if err := run(conn, lesson.Starter); err != nil {
					b.Error(err)
				}
				wait := period
				select {
				case at := <-first:
					wait = at.Sub(began)
				case <-time.After(period):
				}
				mu.Lock()
				waits = append(waits, wait)
				mu.Unlock()
			}
		})
	}

	for b.Loop() {
		var all sync.WaitGroup
		for _, learner := range class {
			all.Go(learner)
		}
		for range rounds { // in case a limit has stopped them
			for _, abuse := range abusers {
				w.must(abuse())
			}
			time.Sleep(period)
		}
		all.Wait()
	}
	w.kill()
	slices.Sort(waits)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(waits[len(waits)*95/100].Seconds()*1000, "p95-ms")
	b.ReportMetric((w.process.ProcessState.UserTime() + w.process.ProcessState.SystemTime()).Seconds(), "cpu-s")
	b.ReportMetric(float64(w.process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MB")
}
