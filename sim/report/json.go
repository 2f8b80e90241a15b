package report

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

// JSON writes events as JSON Lines. docs/cli.md describes their fields.
type JSON struct{ encoder *json.Encoder }

// NewJSON returns a JSON that writes to w.
func NewJSON(w io.Writer) *JSON {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return &JSON{encoder}
}

type jsonEvent struct {
	Event  string `json:"event"`
	Time   string `json:"time"`
	Server int    `json:"server,omitempty"`
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	*jsonCall
	Fault     *jsonFault  `json:"fault,omitempty"`
	Topic     string      `json:"topic,omitempty"`
	Purchase  string      `json:"purchase_id,omitempty"`
	Product   int64       `json:"product_id,omitempty"`
	UserID    int64       `json:"user_id,omitempty"`
	Text      *string     `json:"text,omitempty"`
	Cause     string      `json:"cause,omitempty"`
	Traceback []jsonFrame `json:"traceback,omitempty"`
	Quotas    []jsonQuota `json:"quotas,omitempty"`
}

type jsonCall struct {
	Call      uint64          `json:"call"`
	Method    string          `json:"method"`
	Op        string          `json:"op"`
	Structure string          `json:"structure"`
	Name      string          `json:"name"`
	Scope     string          `json:"scope,omitempty"`
	Key       string          `json:"key,omitempty"`
	Value     json.RawMessage `json:"value,omitempty"`
	Status    string          `json:"status,omitempty"`
	Error     string          `json:"error,omitempty"`
	Items     int             `json:"items,omitempty"`
	Units     int             `json:"units,omitempty"`
	Sent      string          `json:"sent,omitempty"`
	Answered  string          `json:"answered,omitempty"`
	Budget    *jsonBudget     `json:"budget,omitempty"`
}

type jsonFault struct {
	ID    string  `json:"id"`
	Kind  string  `json:"kind"`
	Delay float64 `json:"delay,omitempty"`
}

type jsonBudget struct {
	Name      string `json:"name"`
	Left      int    `json:"left"`
	PerMinute int    `json:"per_minute"`
	Queued    int    `json:"queued"`
}

type jsonFrame struct {
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	Function string `json:"function,omitempty"`
}

type jsonQuota struct {
	Name    string `json:"name"`
	Test    bool   `json:"test,omitempty"`
	Subject string `json:"subject,omitempty"`
	Used    int    `json:"used"`
	Limit   int    `json:"limit"`
	Unit    string `json:"unit,omitempty"`
	Refused int    `json:"refused,omitempty"`
}

// Event writes e.
func (j *JSON) Event(e *sim.Event) {
	line := jsonEvent{
		Event: e.Kind.String(), Time: e.Time.String(), Server: e.Server,
		File: e.File, Line: e.Line, Column: e.Column, UserID: e.Player.UserID, Topic: e.Topic,
	}
	if e.Request != nil {
		line.jsonCall = callOf(e)
	}
	if f := e.Fault; f.Kind != 0 {
		line.Fault = &jsonFault{f.ID.String(), f.Kind.String(), f.Delay.Seconds()}
	}
	if e.Receipt != nil {
		line.Purchase, line.Product = e.Receipt.PurchaseID, e.Receipt.ProductID
	}
	if e.Text != "" || e.Kind == sim.Print || e.Kind == sim.Warn {
		line.Text = &e.Text
	}
	if e.Kind == sim.Error {
		line.Cause = e.Cause.String()
	}
	for _, f := range e.Frames {
		line.Traceback = append(line.Traceback, jsonFrame(f))
	}
	for _, c := range e.Charges {
		line.Quotas = append(line.Quotas, jsonQuota{Name: c.Name, Used: c.Used, Limit: c.Limit})
	}
	for _, use := range e.Quotas {
		if use.Peak.Used > 0 {
			line.Quotas = append(line.Quotas, quotaOf(use, use.Level))
		}
	}
	_ = j.encoder.Encode(line)
}

func callOf(e *sim.Event) *jsonCall {
	req := e.Request
	c := &jsonCall{
		Call: e.Call, Method: req.Method.String(), Op: req.Op.String(),
		Structure: req.Kind.String(), Name: req.Name, Scope: req.Scope, Key: req.Key,
	}
	if e.Kind != sim.Queued && e.Kind != sim.Lost && e.Kind != sim.Faulted {
		c.Status = e.Status.String()
	}
	if e.Err != nil {
		c.Error = e.Err.Text
	}
	if reply := e.Reply; reply != nil {
		c.Items, c.Units, c.Sent, c.Answered = len(reply.Items), reply.Units, e.Sent.String(), e.Answered.String()
		if c.Value = json.RawMessage(reply.Value); req.Value != "" {
			c.Value = json.RawMessage(req.Value)
		}
		if !json.Valid(c.Value) { // nested more deeply than the encoder goes
			c.Value = nil
		}
	}
	if b := e.Budget; b.Metered {
		c.Budget = &jsonBudget{b.Kind.String(), b.Left, b.PerMinute, b.Queued}
	}
	return c
}

func quotaOf(use quota.Use, level quota.Level) jsonQuota {
	return jsonQuota{use.Name, use.Test, level.Subject, level.Used, level.Limit, use.Unit, use.Refused}
}

type jsonSummary struct {
	Event       string       `json:"event"`
	Time        string       `json:"time"`
	Ending      string       `json:"ending"`
	Elapsed     float64      `json:"elapsed"`
	Shutdown    float64      `json:"shutdown"`
	Requests    int          `json:"requests"`
	Failures    int          `json:"failures"`
	CacheHits   int          `json:"cache_hits"`
	Queued      int          `json:"queued"`
	Lost        int          `json:"lost"`
	KeysChanged int          `json:"keys_changed"`
	Faults      int          `json:"faults"`
	Errors      int          `json:"errors"`
	Statuses    []jsonStatus `json:"statuses"`
	Quotas      []jsonQuota  `json:"quotas"`
}

type jsonStatus struct {
	Structure string `json:"structure"`
	Method    string `json:"method"`
	Status    string `json:"status"`
	Count     int    `json:"count"`
}

// Note writes a line of that event with the fields of body, a struct that has some.
func (j *JSON) Note(event string, at wire.Time, body any) {
	if fields, err := json.Marshal(body); err == nil {
		_ = j.encoder.Encode(json.RawMessage(fmt.Sprintf(`{"event":%q,"time":%q,%s`, event, at, fields[1:])))
	}
}

// Summary writes the last line of a run.
func (j *JSON) Summary(s *sim.Summary) {
	line := jsonSummary{
		"summary", s.End.String(), s.Ending.String(), s.Elapsed.Seconds(), s.Shutdown.Seconds(),
		s.Requests, s.Failures, s.CacheHits, s.Queued, s.Lost, s.KeysChanged, s.Faults, s.Errors,
		[]jsonStatus{}, []jsonQuota{},
	}
	for _, c := range s.Statuses {
		line.Statuses = append(line.Statuses, jsonStatus{c.Kind.String(), c.Method.String(), c.Status.String(), c.Count})
	}
	for _, use := range s.Quotas {
		line.Quotas = append(line.Quotas, quotaOf(use, use.Peak))
	}
	_ = j.encoder.Encode(line)
}
