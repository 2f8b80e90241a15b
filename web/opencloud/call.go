package opencloud

import (
	"net/http"
	"time"

	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/wire"
)

// call is one request on its way through an operation.
type call struct {
	request  *http.Request
	header   http.Header // of the response
	route    *route
	segments []string
	query    []parameter
	universe *Universe
	limits   *wire.Limits

	// malformed is the first fault in the request. Operations read all their
	// arguments and carry on: visit lets no malformed request into the room.
	malformed error
	reply     wire.Reply
	wait      time.Duration // until the rate that refused the call has room
}

func (c *call) refuse(err error) {
	if c.malformed == nil {
		c.malformed = err
	}
}

// visit counts the call against its operation's rate, and does its work at the
// room's present time.
func (c *call) visit(work func(Stores) error) error {
	if c.malformed != nil {
		return c.malformed
	}
	var refusal error
	err := c.universe.room.Do(c.request.Context(), func(s Stores) {
		if refusal = c.spend(s.Now(), c.route.rate, 1); refusal == nil {
			refusal = work(s)
		}
	})
	if err != nil {
		return err
	}
	return refusal
}

// admit is a visit that only asks the time.
func (c *call) admit() (now wire.Time, err error) {
	err = c.visit(func(s Stores) error {
		now = s.Now()
		return nil
	})
	return now, err
}

// apply serves a request into c.reply.
func (c *call) apply(req *wire.Request) error {
	return c.visit(func(s Stores) error { return c.applyTo(s, req) })
}

// fetch is apply for a request that fails with missing if it finds nothing.
func (c *call) fetch(req *wire.Request, missing error) error {
	if err := c.apply(req); err != nil || c.reply.Found {
		return err
	}
	return missing
}

// applyIf is apply for a write with a precondition. If test returns an error for
// what the key holds, the write is charged but not made, and c.reply has that entry.
func (c *call) applyIf(req *wire.Request, test func(current *wire.Entry, found bool) error) error {
	return c.visit(func(s Stores) error {
		current, found := s.Universe().Peek(s.Now(), placeOf(req), req.Key)
		unmet := test(&current, found)
		if unmet != nil {
			req.Conditional, req.Revision = true, -1 // which no key has
		}
		if err := c.applyTo(s, req); err != nil {
			return err
		}
		return unmet
	})
}

// absent is the precondition of a create.
func absent(exists error) func(*wire.Entry, bool) error {
	return func(_ *wire.Entry, found bool) error {
		if found {
			return exists
		}
		return nil
	}
}

// present is the precondition of an update or a delete: the key has the etag, if
// one is given. A key without a value gives the error missing, which may be nil.
func present(missing error, etag string, etagOf func(*wire.Entry) string) func(*wire.Entry, bool) error {
	return func(current *wire.Entry, found bool) error {
		switch {
		case !found && missing != nil:
			return missing
		case etag != "" && (!found || etag != etagOf(current)):
			return errStaleEtag
		}
		return nil
	}
}

// unlessAllowed returns the error of an update that finds nothing, which is nil under allowMissing.
func (c *call) unlessAllowed(missing error) error {
	if c.flag("allowMissing") {
		return nil
	}
	return missing
}

func (c *call) applyTo(s Stores, req *wire.Request) error {
	if c.route.api != v2 {
		req.Access = wire.Free // v1 has rates of its own
	}
	if err := c.limits.Check(s.Now(), req); err != nil {
		return err
	}
	if c.route.rate == writesV1 {
		if err := c.spend(s.Now(), writtenBytesV1, len(req.Value)); err != nil {
			return err
		}
	}
	s.Apply(req, &c.reply)
	c.noteCharges(req, s.Universe().Charges())
	if c.reply.Err != nil {
		return c.reply.Err
	}
	if c.route.rate == readsV1 {
		return c.spend(s.Now(), readBytesV1, len(c.reply.Value))
	}
	return nil
}

func placeOf(req *wire.Request) stores.Place {
	return stores.Place{Kind: req.Kind, Name: req.Name, Scope: req.Scope}
}
