package opencloud

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/opencloud/internal/jsonvalue"
)

// task is a Luau execution task. Its universe's mutex guards it.
type task struct {
	taskResource
	expires      wire.Time // Never while it runs
	logs         []LogLine
	logBytes     int
	outputSecret string // of its binary output
}

func (t *task) running() bool { return t.expires == wire.Never }

func (t *task) bytes() int {
	size := len(t.Script) + t.logBytes
	if t.Output != nil {
		size += len(t.Output.Results)
	}
	if t.Error != nil {
		size += len(t.Error.Message)
	}
	return size
}

// log keeps the newest lines. Each counts a byte more than its text, as in a file.
func (t *task) log(line LogLine) {
	line.Text = truncate(line.Text)
	t.logs, t.logBytes = append(t.logs, line), t.logBytes+len(line.Text)+1
	for t.logBytes > maxLogBytes {
		t.logBytes -= len(t.logs[0].Text) + 1
		t.logs[0], t.logs = LogLine{}, t.logs[1:]
	}
}

func truncate(text string) string {
	if len(text) < maxLogBytes {
		return text
	}
	return strings.Clone(text[:maxLogBytes-1])
}

// expire forgets the tasks and binaries whose time has come. The caller holds u.mu.
func (u *Universe) expire(now wire.Time) {
	u.binaries = slices.DeleteFunc(u.binaries, func(b *binary) bool { return b.expires <= now })
	count, size := len(u.tasks), 0
	for _, t := range u.tasks {
		size += t.bytes()
	}
	u.tasks = slices.DeleteFunc(u.tasks, func(t *task) bool {
		crowded := count > maxKeptTasks || size > maxKeptTaskBytes
		if t.running() || t.expires > now && !crowded {
			return false
		}
		count, size = count-1, size-t.bytes()
		return true
	})
}

// start runs a task in the background.
func (u *Universe) start(now wire.Time, resource taskResource, job Task) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.life.Err() != nil {
		return errClosed
	}
	u.expire(now)
	running := 0
	for _, t := range u.tasks {
		if t.running() {
			running++
		}
	}
	if running >= maxRunningTasks {
		return exhausted("At most %d tasks may be incomplete.", maxRunningTasks)
	}
	t := &task{taskResource: resource, expires: wire.Never}
	u.tasks = append(u.tasks, t)
	job.Log = func(line LogLine) {
		u.mu.Lock()
		defer u.mu.Unlock()
		t.log(line)
	}
	u.running.Go(func() {
		outcome, err := u.room.Execute(u.life, job)
		u.finish(t, max(now, outcome.Time), outcome, err)
	})
	return nil
}

func (u *Universe) finish(t *task, now wire.Time, outcome Outcome, err error) {
	var results, output string
	var failure *taskError
	switch {
	case err != nil:
		failure = &taskError{"INTERNAL_ERROR", err.Error()}
	case outcome.TimedOut:
		failure = &taskError{"DEADLINE_EXCEEDED", cmp.Or(outcome.Error, "The script did not finish within "+t.Timeout+".")}
	case outcome.Error != "":
		failure = &taskError{"SCRIPT_ERROR", truncate(outcome.Error)}
	case t.EnableBinaryOutput:
		results, output, failure = splitOutput(outcome.Results)
	default:
		results = outcome.Results
	}
	if len(results) > maxResultBytes || outcome.TooLarge {
		failure = outputTooLarge("The return values exceed", maxResultBytes)
	}

	u.mu.Lock()
	defer u.mu.Unlock()
	if failure == nil && t.EnableBinaryOutput {
		b := &binary{size: len(output), data: output}
		if !u.keepBinary(now, b) {
			failure = outputTooLarge("The universe's binary objects exceed", maxKeptBinaryBytes)
		}
		t.outputSecret = b.secret
	}
	t.UpdateTime, t.expires = timestamp(now), now.Add(taskRetention)
	if t.State, t.Error = "FAILED", failure; failure == nil {
		t.State, t.Output = "COMPLETE", &taskOutput{json.RawMessage(cmp.Or(results, "[]"))}
	}
}

func outputTooLarge(what string, limit int) *taskError {
	return &taskError{"OUTPUT_SIZE_LIMIT_EXCEEDED", fmt.Sprintf("%s %d bytes.", what, limit)}
}

// splitOutput takes apart what a task with binary output returned.
func splitOutput(returned string) (results, output string, failure *taskError) {
	var tables []struct{ BinaryOutput, ReturnValues json.RawMessage }
	if json.Unmarshal([]byte(returned), &tables) == nil && len(tables) == 1 {
		output, isBuffer := jsonvalue.BufferData(tables[0].BinaryOutput)
		results = cmp.Or(string(tables[0].ReturnValues), "[]")
		if len(output) > maxBinaryBytes {
			return "", "", outputTooLarge("The binary output exceeds", maxBinaryBytes)
		}
		if isBuffer && results[0] == '[' {
			return results, output, nil
		}
	}
	return "", "", &taskError{"SCRIPT_ERROR", "With enableBinaryOutput, return one table: {BinaryOutput = buffer, ReturnValues = array}."}
}
