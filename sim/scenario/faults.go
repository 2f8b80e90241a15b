package scenario

import (
	"cmp"
	"errors"

	"github.com/sandstore/sandstore/sim/faults"
)

// aim is the part of a fault that an outage has too.
type aim struct {
	Service, Op, Status string
	Store, Key          name
	Server              handle
}

func (a aim) fault(kind faults.Kind) faults.Fault {
	return faults.Fault{Kind: kind, Service: a.Service, Op: a.Op, Store: string(a.Store), Key: string(a.Key), Server: int(a.Server), Status: a.Status}
}

func (c *call) fault() ([]any, error) {
	var given struct {
		aim
		Kind     string
		After    int
		Times    *int
		Rate     *float64
		Duration *seconds
		Delay    seconds
	}
	if err := c.args.unpack("the fault", &given); err != nil {
		return nil, err
	}
	kind, err := faults.ParseKind(cmp.Or(given.Kind, faults.Fail.String()))
	if err != nil {
		return nil, err
	}
	f := given.fault(kind)
	f.After, f.Delay = given.After, given.Delay.duration()
	var duration seconds
	noTimes, noRate, noDuration := bound(&f.Times, given.Times), bound(&f.Rate, given.Rate), bound(&duration, given.Duration)
	f.Duration = duration.duration()
	return c.addFault(f, noTimes || noRate || noDuration)
}

// bound copies one that was given, and reports whether it is 0. To a script that
// means never, and to package faults no bound.
func bound[T comparable](into, given *T) bool {
	var zero T
	if given != nil {
		*into = *given
	}
	return given != nil && *given == zero
}

func (c *call) outage() ([]any, error) {
	var length seconds
	var of aim
	if err := c.args.unpack("the duration", &length, "the aim?", &of); err != nil {
		return nil, err
	}
	if length < 0 {
		return nil, errors.New("the duration cannot be negative")
	}
	f := of.fault(faults.Fail)
	f.Duration = length.duration()
	return c.addFault(f, f.Duration == 0)
}

func (c *call) addFault(f faults.Fault, never bool) ([]any, error) {
	number, err := c.session.Faults().Add(c.session.Now(), f)
	if never {
		c.session.Faults().Remove(number)
	}
	return []any{map[string]int{"id": number}}, err
}

func (c *call) removeFault() ([]any, error) {
	var self handle
	err := c.args.unpack("self", &self)
	c.session.Faults().Remove(int(self))
	return nil, err
}

func (c *call) faultHits() ([]any, error) {
	var self handle
	err := c.args.unpack("self", &self)
	hits := 0
	for _, hit := range c.injected {
		if hit.Rule == int(self) {
			hits++
		}
	}
	return []any{hits}, err
}
