package quota

import (
	"time"

	"github.com/sandstore/sandstore/stores/wire"
)

// Resource is something that Extended Services sell. The first eight are the
// experience's data store rates, numbered as their wire.Budget.
type Resource uint8

// The resources beyond those rates.
const (
	DataStorage = Resource(wire.RemoveVersion) + iota
	MemoryRequests
	MemoryStorage
	NumResources = int(MemoryStorage) + 1
)

// String returns the name of the resource's quota.
func (r Resource) String() string {
	if r < DataStorage {
		return wire.Budget(r).String()
	}
	return [...]string{Storage, MemoryUnits, MemorySize}[r-DataStorage]
}

// GB is the unit in which storage is priced.
const GB = 1024 * wire.MB

// prices are in US dollars: for a million requests, for a GB of data store
// storage in a month, and for a GB of memory in an hour.
var prices = [NumResources]float64{0.08, 0.80, 0.60, 0.80, 0.08, 0.25, 0.32, 0.25, 0.12, 0.003, 0.10}

// Tab is what has been bought in one UTC month.
type Tab struct {
	Month  wire.Time               `json:"month"`  // its first instant
	Excess [NumResources]float64   `json:"excess"` // requests, or GB-hours of memory
	Since  [NumResources]wire.Time `json:"since"`  // when the first was bought
}

// Bill prices the use above the default quotas, for the resources that have a budget.
type Bill struct {
	Tab
	Budgets *wire.ExtendedLimits
}

// Budget points to a resource's monthly budget.
func (b *Bill) Budget(r Resource) *float64 {
	l := b.Budgets
	return [NumResources]*float64{
		&l.StandardRead, &l.StandardWrite, &l.StandardList, &l.StandardRemove,
		&l.OrderedRead, &l.OrderedWrite, &l.OrderedList, &l.OrderedRemove,
		&l.Storage, &l.MemoryUnits, &l.MemorySize,
	}[r]
}

// Open reports whether more of a resource can be bought. A nil Bill sells nothing.
func (b *Bill) Open(now wire.Time, r Resource) bool {
	if b == nil || *b.Budget(r) == 0 {
		return false
	}
	b.turn(now)
	return b.spent(r) < *b.Budget(r)
}

// Buy adds requests to the bill.
func (b *Bill) Buy(now wire.Time, r Resource, requests int) {
	if requests > 0 {
		b.add(now, r, float64(requests))
	}
}

// Rent adds memory that was held above the quota for a period.
func (b *Bill) Rent(from, to wire.Time, bytes int) {
	b.turn(to)
	if from = max(from, b.Month); bytes > 0 && from < to {
		b.add(from, MemoryStorage, float64(bytes)*to.Sub(from).Hours()/GB)
	}
}

func (b *Bill) add(now wire.Time, r Resource, amount float64) {
	if b.Excess[r] == 0 {
		b.Since[r] = now
	}
	b.Excess[r] += amount
}

// turn starts a new tab when the month has changed.
func (b *Bill) turn(now wire.Time) {
	year, month, _ := now.UTC().Date()
	if first := wire.TimeOf(time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)); first > b.Month {
		b.Tab = Tab{Month: first}
	}
}

func (b *Bill) spent(r Resource) float64 {
	if r == MemoryStorage {
		return b.Excess[r] * prices[r]
	}
	return b.Excess[r] * prices[r] / 1e6
}

// Cost is a resource's part of this month's bill, in US dollars.
type Cost struct {
	Resource string  `json:"resource"`
	Budget   float64 `json:"budget"` // 0 while Extended Services are off for it
	Excess   float64 `json:"excess"` // the use above the default quota, in Unit
	Unit     string  `json:"unit"`
	Spent    float64 `json:"spent"`
	// Estimate is the whole month's cost, if the use goes on at its pace so far.
	Estimate  float64 `json:"estimate"`
	Throttled bool    `json:"throttled"` // the budget is spent, so the default quota applies
}

// Costs describes each resource, given the bytes of data store storage above its limit.
func (b *Bill) Costs(now wire.Time, excessStorage int) []Cost {
	b.turn(now)
	left := b.Month.UTC().AddDate(0, 1, 0).Sub(now.UTC())
	costs := make([]Cost, NumResources)
	for r := range Resource(NumResources) {
		c := Cost{Resource: r.String(), Budget: *b.Budget(r), Excess: b.Excess[r], Unit: "requests", Spent: b.spent(r)}
		c.Throttled = c.Budget > 0 && c.Spent >= c.Budget
		pace := c.Spent / max(now.Sub(b.Since[r]), Window).Hours()
		// The conversion keeps the product from being fused with the sum.
		c.Estimate = max(c.Spent, min(c.Budget, c.Spent+float64(pace*left.Hours())))
		switch r {
		case DataStorage: // refuses nothing, and costs with or without a budget
			c.Excess, c.Unit = float64(max(excessStorage, 0))/GB, "GB"
			c.Estimate = c.Excess * prices[r]
		case MemoryStorage:
			c.Unit = "GB-hours"
		}
		costs[r] = c
	}
	return costs
}

// Beyond returns the part of an amount that a meter's limit has no room for, if
// the bill will take it. That part is bought, and does not count in the meter.
func (b *Bill) Beyond(now wire.Time, r Resource, m *Meter[Experience], amount, limit int) int {
	if b == nil || *b.Budget(r) == 0 {
		return 0
	}
	if over := min(amount, m.Used(now, Experience{})+amount-limit); over > 0 && b.Open(now, r) {
		return over
	}
	return 0
}
