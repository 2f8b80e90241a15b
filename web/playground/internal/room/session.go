package room

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/sandstore/sandstore/runtime/sandbox"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/report"
	"github.com/sandstore/sandstore/stores/wire"
)

// stopGrace is the real time that stopped servers get for their shutdown.
const stopGrace = time.Second

var errSlowShutdown = errors.New("the servers took too long to shut down")

// session is the part of a room that belongs to its goroutine.
type session struct {
	limits  *Limits
	guests  *sandbox.Pool
	publish func(*State)

	world   *sim.World
	stored  ledger
	console console
	meters  meters
}

func newSession(limits *Limits, guests *sandbox.Pool, publish func(*State)) *session {
	s := &session{limits: limits, guests: guests, publish: publish, console: console{limits: limits}}
	s.reset()
	return s
}

func (s *session) reset() {
	s.world, s.stored, s.meters = sim.New(sim.DefaultConfig()), ledger{}, meters{}
	s.console.clear(s.world.Now(), 0)
	s.show(false)
}

func (s *session) show(running bool) {
	s.publish(&State{
		Running: running, Now: s.world.Now(), Output: s.console.Output,
		Keys: readKeys(s.world), Usage: s.meters.read(s.world),
	})
}

// run carries out a job in the sandbox, on the universe and the clock as earlier
// runs left them.
func (s *session) run(ctx context.Context, job sim.Job, speed float64, ignored []string) {
	defer s.show(false)
	s.meters = meters{}
	s.console.clear(s.world.Now(), job.Servers)
	if len(ignored) > 0 {
		s.say(Warning, "The playground ignores these settings: "+strings.Join(ignored, ", "))
	}
	err := s.checkStored()
	if err == nil {
		s.show(true)
		err = s.play(ctx, job, speed)
	}
	if err != nil {
		s.say(Failure, "Stopped: "+err.Error()+".")
	}
}

func (s *session) play(ctx context.Context, job sim.Job, speed float64) error {
	config := sim.DefaultConfig()
	config.Universe, config.Start, config.Speed = s.world.Universe(), s.world.Now(), speed
	config.Sandbox, config.Memory = s.guests, s.limits.ScriptBytes
	config.Fuel, config.InstantSteps = s.limits.Fuel, s.limits.InstantSteps

	errorText := report.NewText(io.Discard, io.Discard, job)
	config.OnEvent = func(e *sim.Event) {
		s.console.add(e, errorText)
		s.meters.add(e)
		s.stored.add(e)
	}
	var stopped time.Time
	config.Checkpoint = func() error {
		s.show(true)
		switch {
		case ctx.Err() == nil:
		case stopped.IsZero():
			stopped = time.Now()
		case time.Since(stopped) > stopGrace:
			return errSlowShutdown
		}
		return s.checkStored()
	}

	s.world = sim.New(config)
	summary, err := s.world.Run(ctx, job)
	if err != nil {
		return err
	}
	summary.Quotas = nil // the gauges show them
	text := report.Summary(summary)
	if summary.Ending == sim.TimeUp {
		text += `To run for longer, begin the script with a comment such as "-- sandstore: for=2d".`
	}
	s.say(Summary, strings.TrimSpace(text))
	return nil
}

func (s *session) checkStored() error {
	if s.stored.bytes > s.limits.StoredBytes {
		return fmt.Errorf("the data stores hold more than the playground's limit of %d MB; Reset empties them", s.limits.StoredBytes/wire.MB)
	}
	return nil
}

// say adds a line of the playground's own to the output.
func (s *session) say(tone Tone, text string) {
	s.console.write(Line{Tone: tone, Text: text}, s.world.Now())
}
