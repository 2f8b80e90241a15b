package playground

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/a-h/templ"

	"github.com/sandstore/sandstore/sim/course"
	"github.com/sandstore/sandstore/web/playground/internal/class"
	"github.com/sandstore/sandstore/web/playground/internal/panel"
	"github.com/sandstore/sandstore/web/playground/internal/room"
	"github.com/sandstore/sandstore/web/playground/internal/view"
)

// verdict answers a check. A learner's has been saved by the time that it is sent.
type verdict struct {
	Lesson  string      `json:"lesson"`
	Passed  bool        `json:"passed"`
	HTML    string      `json:"html"`    // empty if the check was refused
	Marks   []room.Mark `json:"marks"`   // the line to blame, if there is one
	Replays bool        `json:"replays"` // the timeline is about to show the failing run
}

// failure is an error that has an HTTP status of its own.
type failure struct {
	status int
	error
}

// handler is an http.Handler that leaves its errors to one place.
type handler func(http.ResponseWriter, *http.Request) error

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := h(w, r); err != nil {
		f := failure{http.StatusInternalServerError, err}
		errors.As(err, &f)
		http.Error(w, f.Error(), f.status)
	}
}

func (s *Server) lesson(id string) (*course.Lesson, error) {
	if l := s.config.Lessons.Find(id); l != nil {
		return l, nil
	}
	return nil, failure{http.StatusNotFound, fmt.Errorf("there is no lesson %.60q", id)}
}

func (s *Server) servePage(w http.ResponseWriter, r *http.Request) error {
	page := s.page
	if l := visitorOf(r).as(r.URL.Query().Get("room")).learner; l != nil {
		drafts, err := s.class.Drafts(l.ID)
		if err != nil {
			return err
		}
		page.Learner = &view.Learner{Name: l.Name, Drafts: drafts, Progress: l.Progress}
	}
	return show(w, r, http.StatusOK, view.Page(page))
}

// show sends a page, which may be somebody's own and so is not to be kept.
func show(w http.ResponseWriter, r *http.Request, status int, page templ.Component) error {
	w.Header().Set("Cache-Control", "no-store")
	templ.Handler(page, templ.WithStatus(status)).ServeHTTP(w, r)
	return nil
}

// advance changes a learner's progress with the request's lesson. The browser of
// anybody else keeps its own.
func (s *Server) advance(r *http.Request, amend func(*course.Lesson, *class.Progress)) (*course.Lesson, error) {
	lesson, err := s.lesson(r.PathValue("lesson"))
	if l := visitorOf(r).learner; err == nil && l != nil {
		err = s.class.Advance(l.ID, lesson.ID, func(p *class.Progress) { amend(lesson, p) })
	}
	return lesson, err
}

// serveVisit notes that a lesson is open, with some of its hints.
func (s *Server) serveVisit(w http.ResponseWriter, r *http.Request) error {
	var visit struct{ Hints int }
	if err := decode(w, r, 100, &visit); err != nil {
		return err
	}
	_, err := s.advance(r, func(l *course.Lesson, p *class.Progress) { p.Hints = max(p.Hints, min(visit.Hints, len(l.Hints))) })
	return err
}

func (s *Server) serveSolution(w http.ResponseWriter, r *http.Request) error {
	lesson, err := s.advance(r, func(_ *course.Lesson, p *class.Progress) { p.Solution = true })
	if err == nil {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = io.WriteString(w, lesson.Solution) // the page may be gone
	}
	return err
}

// serveDraft answers once the draft is durable.
func (s *Server) serveDraft(w http.ResponseWriter, r *http.Request) error {
	l := visitorOf(r).learner
	if l == nil {
		return failure{http.StatusForbidden, errors.New("drafts are kept only for the learners of a class")}
	}
	lesson, err := s.lesson(r.PathValue("lesson"))
	if err != nil {
		return err
	}
	var files []room.File
	const escaped = 7 // room for names, and for every byte as \u0000
	if err := decode(w, r, escaped*s.config.Limits.SourceBytes, &files); err != nil {
		return err
	}
	if err := s.config.Limits.CheckFiles(files); err != nil {
		return failure{http.StatusBadRequest, err}
	}
	text, _ := json.Marshal(files) // they are strings
	return s.class.SaveDraft(l.ID, lesson.ID, text)
}

func decode(w http.ResponseWriter, r *http.Request, limit int, into any) error {
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, int64(limit))).Decode(into); err != nil {
		return failure{http.StatusBadRequest, err}
	}
	return nil
}

// check answers a command with a verdict, and shows a failing run on the timeline.
func (v *viewer) check(ctx context.Context, c command) {
	answer := &verdict{Lesson: c.Value, Marks: []room.Mark{}}
	lesson, result, err := v.judge(ctx, c)
	if err != nil {
		_ = v.send(ctx, message{Refusal: err.Error(), Verdict: answer}) // the other loops notice a lost connection
		return
	}
	answer.Passed, answer.HTML, answer.Replays = result.Passed, view.Verdict(result), len(result.Events) > 0
	if result.Line > 0 {
		answer.Marks = append(answer.Marks, room.Mark{File: result.File, Line: result.Line, Severity: "error", Message: result.Message})
	}
	next := queued{command: command{Action: panel.Action{Panel: panel.Timeline, Name: "live"}}, done: make(chan struct{})}
	if next.Do = "panel"; answer.Replays {
		run := panel.NewRecorder(nil)
		for i := range result.Events {
			run.Observe(&result.Events[i])
		}
		next.replay = func() { v.panels.Replay(lesson.Title+": "+result.Test, run, "") }
	}
	if v.send(ctx, message{Verdict: answer}) == nil {
		select {
		case v.waiting <- next:
		default: // a script is keeping the room busy
		}
	}
}

func (v *viewer) judge(ctx context.Context, c command) (*course.Lesson, *course.Result, error) {
	lesson, err := v.server.lesson(c.Value)
	if err != nil {
		return nil, nil, err
	}
	result, err := v.own.Check(ctx, lesson, c.Files)
	if err == nil && v.learner != nil {
		err = v.server.class.Checked(v.learner.ID, lesson.ID, result.Label, result.Message)
	}
	return lesson, result, err
}
