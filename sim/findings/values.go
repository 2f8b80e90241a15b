package findings

import (
	"fmt"
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores/wire"
)

var droppedData = Rule{
	ID: "dropped-data", DataLoss: true,
	When: "Serialization leaves out an entry of a mixed or sparse table, or turns a number key into a string",
	Why: "Values are stored as JSON. A table with a length is saved as an array of that length, and its other entries vanish. " +
		"In any other table, number keys come back as strings, so t[1001] is nil after a load. Neither raises an error.",
	Fix: "Make each table an array without gaps, or give it only string keys, as with tostring(id).",
}

var nonJSONNumber = Rule{
	ID:   "non-json-number",
	When: "A stored value holds NaN or an infinity",
	Why: "JSON has no such numbers. Game servers get them back, but Open Cloud cannot read the key. " +
		"A NaN mostly comes from 0/0, and spreads to every sum that it enters.",
	Fix: "Check the number before saving it, and store a finite stand-in for \"never\" or \"no limit\".",
}

var nearSizeLimit = Rule{
	ID:   "near-size-limit",
	When: "A value takes 80% or more of the size limit of its store",
	Why:  "A value that grows will pass the limit, and from then on every save of that key fails.",
	Fix:  "Trim what grows without bound, or split the value over a few fixed keys.",
}

var longExpiration = Rule{
	ID: "long-expiration", mechanics: true,
	When: "A memory store item is written to expire in 30 days or more, as it is when no expiration is given",
	Why: "Items count against the experience's small memory quota until they expire. " +
		"Once that is full, writes that need more room fail on every server.",
	Fix: "Give the shortest expiration that works, and remove items when they are done with.",
}

const (
	nearPercent = 80
	longSeconds = int64(30 * wire.Day / time.Second)
)

func near(used, limit int) bool { return used*100 >= limit*nearPercent }

func (c *Checker) checkValue(x *call) {
	r, limit := x.Request, c.config.Limits.DataStore.ValueBytes
	if r.Kind.IsMemory() {
		limit = c.config.Limits.MemoryStore.ValueBytes
	}
	if x.Status == wire.ValueTooLarge || x.Status == wire.ItemValueSizeTooLarge {
		c.report(&nearSizeLimit, x.moment(), x.key, fmt.Sprintf("the value for %s is over the limit of %d bytes", x.key, limit))
	}
	if r.Value == "" || x.Kind == sim.Refused {
		return
	}
	if near(len(r.Value), limit) && x.site.wants(&nearSizeLimit) {
		c.report(&nearSizeLimit, x.moment(), x.key,
			fmt.Sprintf("the value for %s takes %d of the %d bytes allowed", x.key, len(r.Value), limit))
	}
	if r.Expiration >= longSeconds && x.site.wants(&longExpiration) {
		c.report(&longExpiration, x.moment(), x.key,
			fmt.Sprintf("%s keeps an item of %s for %d days", r.Method, x.key.structure, r.Expiration/int64(wire.Day/time.Second)))
	}
	if x.Evidence.Serialized != nil {
		c.checkSerialized(x)
	}
}

func (c *Checker) checkSerialized(x *call) {
	s := x.Evidence.Serialized
	report := func(rule *Rule, path, format string) {
		if path != "" && x.site.wants(rule) {
			c.report(rule, x.moment(), x.key, fmt.Sprintf(format, path, x.key), c.step(x.moment(), "sent "+shown(x.Request.Value)))
		}
	}
	report(&droppedData, s.Dropped, "%s is not saved under %s, since its table counts as an array")
	report(&droppedData, s.Renamed, "%s is saved under %s with a string for its number key")
	report(&nonJSONNumber, s.NonFinite, "%s, saved under %s, is NaN or infinite")
}
