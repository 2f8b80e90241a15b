package wire

import (
	"fmt"
	"strconv"
)

// Error is a failed call. It is never changed once made.
type Error struct {
	Status  Code
	Message string // the cause alone, as the log line and REST show it
	Text    string // what pcall receives
}

// New makes the error for c, from the arguments that its comment names.
func (c Code) New(args ...any) *Error {
	t := &texts[c]
	e := &Error{Status: c, Message: t.message}
	if len(args) > 0 {
		e.Message = fmt.Sprintf(t.message, args...)
	}
	switch t.form {
	case named:
		e.Text = t.name + ": " + e.Message
	case numbered:
		e.Text = strconv.Itoa(t.number) + ": " + e.Message
	case rejected:
		e.Text = "502: API Services rejected request with error. Error code: " + strconv.Itoa(t.number) + " Reason: " + e.Message
	default:
		e.Text = e.Message
	}
	return e
}

// QueueFull is the error of a call that found its server's throttle queue full.
func QueueFull(m Method, b Budget) *Error {
	e := (StandardReadGameServerThrottled + Code(b.Shared())).New()
	e.Text = m.String() + " request dropped. Request was throttled."
	if d, ok := dropped[m]; ok {
		e.Text = fmt.Sprintf("%d: %s request dropped. Request was throttled but queue was full.", d.number, d.call)
	}
	return e
}

// ExperienceThrottled is the error of a request beyond the experience's rate.
func ExperienceThrottled(b Budget) *Error {
	return (StandardReadExperienceThrottled + Code(b.Shared())).New()
}

// Internal is the error of a back end that failed for no fault of the caller's.
func Internal(kind Kind) *Error {
	if kind.IsMemory() {
		return InternalError.New()
	}
	return InternalServerError.New()
}

// Error returns the text that pcall receives.
func (e *Error) Error() string { return e.Text }

// LogLine returns what a game server logs, even under pcall, when method m fails
// on the structure of that name. It is empty for errors that log nothing.
func (e *Error) LogLine(m Method, name string) string {
	if texts[e.Status].form == unlogged {
		return ""
	}
	service, structure := "DataStoreService", "Data Store"
	if e.Status >= InternalError || e.Status == DataUpdateConflict || e.Status == NoItemFound {
		service, structure = "MemoryStoreService", "Data Structure"
	}
	return fmt.Sprintf("%s: %s: %s API: %s, %s: %s", service, e.Status, e.Message, m, structure, name)
}

// Code reads or writes e.
func (e *Error) Code(c *Codec) {
	Enum(c, &e.Status, NumCodes)
	c.String(&e.Message)
	c.String(&e.Text)
}
