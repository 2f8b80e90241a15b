// Package batch applies a Luau function to every key, or every store, under a prefix.
//
// [Run] fetches each key from a target, calls the [Function] on a game server of
// its own (function.go), and writes the result if the key has not changed
// meanwhile. The job's progress lives in the universe (see ops.Job), so a job that
// is run again goes on where it stopped. exact.go carries past Luau what Luau
// cannot hold.
package batch

import (
	"context"
	"errors"
	"time"

	"github.com/sandstore/sandstore/sim/ops"
)

// Config describes one run of a job.
type Config struct {
	Job    ops.Job
	DryRun bool // write nothing, not even progress
	Again  bool // begin anew, although keys are done

	// Rate is the most keys in a real minute. 0 is half of what the experience's
	// quotas allow, or no limit where the job has the universe to itself.
	Rate int
	// Retries is how often a key is tried again after a refusal that may pass. The
	// first wait is Backoff, and each is twice the one before, up to a minute.
	Retries int
	Backoff time.Duration
	// MaxFailures stops the run once that many keys have failed in it.
	MaxFailures int

	OnStart func(work ops.Work, rate int)
	OnKey   func(Outcome)
}

// Outcome is what became of a key, or would have.
type Outcome struct {
	Key         ops.Text         `json:"key"`
	Action      ops.Action       `json:"action"`
	Differences []ops.Difference `json:"differences,omitempty"`
	Error       string           `json:"error,omitempty"`
}

// ErrTooManyFailures ends a run at Config.MaxFailures.
var ErrTooManyFailures = errors.New("too many keys have failed")

type runner struct {
	Config
	target   ops.Target
	function *Function
	progress ops.Progress
	interval time.Duration
	next     time.Time // when the next key may be fetched
}

// Run processes the job's keys that are due, and returns its progress, also
// with an error.
func Run(ctx context.Context, target ops.Target, function *Function, config Config) (ops.Progress, error) {
	work, err := ops.Do(ctx, target, ops.OpenJob{Job: config.Job, Again: config.Again, DryRun: config.DryRun})
	if err != nil {
		return ops.Progress{}, err
	}
	if config.Rate == 0 {
		config.Rate = (work.Quota + 1) / 2
	}
	r := &runner{Config: config, target: target, function: function, progress: work.Progress}
	if r.Rate > 0 {
		r.interval = time.Minute / time.Duration(r.Rate)
	}
	r.OnStart(work, r.Rate)
	failures := 0
	for _, key := range work.Keys {
		if failures == r.MaxFailures {
			return r.progress, ErrTooManyFailures
		}
		outcome, err := r.process(ctx, key)
		if err != nil {
			return r.progress, err
		}
		if r.OnKey(outcome); outcome.Action == ops.Fail {
			failures++
		}
	}
	if r.DryRun {
		return r.progress, nil
	}
	progress, err := ops.Do(ctx, target, ops.FinishJob{Job: r.Job})
	if err != nil {
		return r.progress, err
	}
	return progress, nil
}

// process tries a key until it is done, or has failed for good. Trying again is
// safe even if the last try's write landed unseen, since the key is then not due.
func (r *runner) process(ctx context.Context, key ops.Text) (Outcome, error) {
	wait := r.Backoff
	for retries := 0; ; retries++ {
		if err := sleep(ctx, time.Until(r.next)); err != nil {
			return Outcome{}, err
		}
		r.next = time.Now().Add(r.interval)
		outcome, refusal, err := r.try(ctx, key)
		passing := errors.Is(err, ops.ErrNoAnswer) || refusal != nil && (refusal.Temporary || refusal.Conflict)
		switch {
		case passing && retries < r.Retries:
			if refusal == nil || !refusal.Conflict {
				r.next, wait = r.next.Add(wait), min(2*wait, time.Minute)
			}
		case refusal != nil:
			outcome = Outcome{Key: key, Action: ops.Fail, Error: refusal.Text}
			_, err = r.step(ctx, ops.Step{Key: key, Action: ops.Fail, Error: ops.Text(refusal.Text)})
			return outcome, err
		default:
			return outcome, err
		}
	}
}

func (r *runner) try(ctx context.Context, key ops.Text) (Outcome, *ops.Refusal, error) {
	fetched, err := ops.Do(ctx, r.target, ops.Fetch{Job: r.Job, Key: key})
	if err != nil || fetched.Refusal != nil {
		return Outcome{}, fetched.Refusal, err
	}
	step := ops.Step{Key: key, Action: ops.Keep, Revision: fetched.Revision}
	outcome := Outcome{Key: key}
	if fetched.Store != nil {
		step.Action, err = r.function.onStore(*fetched.Store)
	} else if fetched.Item != nil {
		step.Action, step.Version, err = r.function.onKey(*fetched.Item)
		if step.Action == ops.Write || step.Action == ops.Delete {
			if outcome.Differences = ops.Compare(fetched.Item.Version, step.Version); len(outcome.Differences) == 0 {
				step.Action = ops.Keep
			}
		}
	}
	if err != nil {
		step, outcome = ops.Step{Key: key, Action: ops.Fail, Error: ops.Text(err.Error())}, Outcome{Key: key, Error: err.Error()}
	}
	outcome.Action = step.Action
	refusal, err := r.step(ctx, step)
	return outcome, refusal, err
}

func (r *runner) step(ctx context.Context, step ops.Step) (*ops.Refusal, error) {
	step.Job, step.DryRun = r.Job, r.DryRun
	stepped, err := ops.Do(ctx, r.target, step)
	switch {
	case err != nil || stepped.Refusal != nil:
	case r.DryRun:
		r.progress.Record(step.Key, step.Action, string(step.Error))
	default:
		r.progress = stepped.Progress
	}
	return stepped.Refusal, err
}

func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(d):
		}
	}
	return ctx.Err()
}
