package monitor

import (
	"slices"
	"strings"
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

// The indexes of minute.services.
const (
	dataStores = iota
	memoryStores
)

// minute is what happened in one minute.
type minute struct {
	services       [2]counts
	methods        [wire.NumMethods]int
	statuses       [wire.NumCodes]int
	queued, errors int
	slowest        time.Duration
	levels         map[string]quota.Level // each quota's highest
}

// counts are of one service's requests.
type counts struct{ requests, failures, throttled int }

func (c counts) plus(other counts) counts {
	return counts{c.requests + other.requests, c.failures + other.failures, c.throttled + other.throttled}
}

func (c counts) share(part int) float64 { return float64(part) / float64(max(c.requests, 1)) }

func (m *minute) add(e *sim.Event) {
	c := &m.services[dataStores]
	if e.Request.Kind.IsMemory() {
		c = &m.services[memoryStores]
	}
	if c.requests++; e.Err != nil {
		if c.failures++; e.Status.Throttled() {
			c.throttled++
		}
	}
	m.methods[e.Request.Method]++
	m.statuses[e.Status]++
	m.slowest = max(m.slowest, e.Answered.Sub(e.Sent))
}

// view is a monitor at the moment of a test. It asks the universe for its usage
// only if an alarm needs that, since measuring storage is slow.
type view struct {
	*Monitor
	now   wire.Time
	uses  []quota.Use
	costs []quota.Cost
}

// level returns a quota's highest level in the minute.
func (v *view) level(name string) quota.Level {
	level := v.minute.levels[name]
	if v.uses == nil {
		v.uses = v.universe.Usage(v.now)
	}
	for _, use := range v.uses {
		// A rate's present level looks back into the minute before.
		if use.Name == name && !strings.HasSuffix(use.Unit, "a minute") && use.Share() >= level.Share() {
			level = use.Level
		}
	}
	return level
}

func (v *view) bill() []quota.Cost {
	if v.costs == nil {
		v.costs = v.universe.Costs(v.now)
	}
	return v.costs
}

// metric is a number that each minute has.
type metric struct {
	read  func(*view) float64
	quota bool
}

// metricNames is for the message about an unknown one.
const metricNames = "requests, failures, throttled, failure_share or throttled_share, each also after data_store. or memory_store.; " +
	"requests.METHOD, requests.STATUS, used.QUOTA, share.QUOTA, queued, errors, latency or cost"

func findMetric(name string) (metric, bool) {
	var read func(*view) float64
	first, rest, _ := strings.Cut(name, ".")
	switch {
	case name == "queued":
		read = func(v *view) float64 { return float64(v.minute.queued) }
	case name == "errors":
		read = func(v *view) float64 { return float64(v.minute.errors) }
	case name == "latency":
		read = func(v *view) float64 { return v.minute.slowest.Seconds() }
	case name == "cost":
		read = monthlyCost
	case first == "used" && isQuota(rest):
		return metric{func(v *view) float64 { return float64(v.level(rest).Used) }, true}, true
	case first == "share" && isQuota(rest):
		return metric{func(v *view) float64 { return v.level(rest).Share() }, true}, true
	case first == "requests" && rest != "":
		read = requestsOf(rest)
	case first == "data_store":
		read = ofCounts(rest, func(m *minute) counts { return m.services[dataStores] })
	case first == "memory_store":
		read = ofCounts(rest, func(m *minute) counts { return m.services[memoryStores] })
	default:
		read = ofCounts(name, func(m *minute) counts { return m.services[dataStores].plus(m.services[memoryStores]) })
	}
	return metric{read: read}, read != nil
}

func monthlyCost(v *view) (dollars float64) {
	for _, cost := range v.bill() {
		dollars += cost.Estimate
	}
	return dollars
}

func isQuota(name string) bool {
	return name == quota.StoreRequests ||
		slices.ContainsFunc(stores.New(wire.DefaultLimits()).Usage(0), func(use quota.Use) bool { return use.Name == name })
}

func ofCounts(name string, pick func(*minute) counts) func(*view) float64 {
	read := map[string]func(counts) float64{
		"requests":        func(c counts) float64 { return float64(c.requests) },
		"failures":        func(c counts) float64 { return float64(c.failures) },
		"throttled":       func(c counts) float64 { return float64(c.throttled) },
		"failure_share":   func(c counts) float64 { return c.share(c.failures) },
		"throttled_share": func(c counts) float64 { return c.share(c.throttled) },
	}[name]
	if read == nil {
		return nil
	}
	return func(v *view) float64 { return read(pick(&v.minute)) }
}

// requestsOf counts the requests of a method, or with a status.
func requestsOf(name string) func(*view) float64 {
	if method, ok := wire.ParseMethod(name); ok {
		return func(v *view) float64 { return float64(v.minute.methods[method]) }
	}
	var codes []wire.Code // several may share a name
	for code := range wire.Code(wire.NumCodes) {
		if code.String() == name {
			codes = append(codes, code)
		}
	}
	if codes == nil {
		return nil
	}
	return func(v *view) (requests float64) {
		for _, code := range codes {
			requests += float64(v.minute.statuses[code])
		}
		return requests
	}
}
