package opencloud

import (
	"cmp"
	"strconv"
	"time"

	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

// spend counts an amount against one of the API's own rates.
func (c *call) spend(now wire.Time, r rate, amount int) error {
	if r == unlimited || c.limits.Off {
		return nil
	}
	u, limit := c.universe, perMinute[r]
	u.mu.Lock()
	defer u.mu.Unlock()
	u.receipt = u.receipt[:0]
	meter := &u.meters[r]
	allowed := meter.Allows(now, quota.Experience{}, amount, limit)
	if allowed {
		meter.Spend(now, quota.Experience{}, amount, limit)
	}
	unit := "bytes"
	if r == c.route.rate {
		unit = "requests"
		c.announce(u.receipt[0])
	}
	if !allowed {
		c.wait = u.receipt[0].Wait
		return exhausted("Too many requests: the limit is %d %s a minute.", limit, unit)
	}
	return nil
}

// noteCharges tells the client of the experience's budget that a request has counted against.
func (c *call) noteCharges(req *wire.Request, charges []quota.Charge) {
	budget, _ := req.Budget()
	for _, charge := range charges {
		c.wait = max(c.wait, charge.Wait)
		if !req.Kind.IsMemory() && charge.Name == budget.Shared().String() {
			c.announce(charge)
		}
	}
}

// wholeWindow is when a rate is whole again: the window slides.
var wholeWindow = []string{retryAfter(quota.Window)}

func (c *call) announce(charge quota.Charge) {
	limit := strconv.Itoa(charge.Limit)
	c.header["X-Ratelimit-Limit"] = []string{limit + ", " + limit + ";w=" + wholeWindow[0]}
	c.header["X-Ratelimit-Remaining"] = []string{strconv.Itoa(max(0, charge.Limit-charge.Used))}
	c.header["X-Ratelimit-Reset"] = wholeWindow
}

// retryAfter writes a wait in whole seconds. Where none is known, it is a whole window.
func retryAfter(wait time.Duration) string {
	return strconv.FormatInt(wholeSeconds(cmp.Or(wait, quota.Window)), 10)
}

// wholeSeconds rounds up.
func wholeSeconds(d time.Duration) int64 {
	if d%time.Second > 0 {
		return int64(d/time.Second) + 1
	}
	return int64(d / time.Second)
}
