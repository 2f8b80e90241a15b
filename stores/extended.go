package stores

import (
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

// SetBudget switches Extended Services on for a resource, with a monthly budget
// in US dollars, or off with 0. What has been spent this month stays spent.
// The budget takes the place of that in the limits, also after SetLimits.
func (u *Universe) SetBudget(now wire.Time, r quota.Resource, dollars float64) {
	u.advance(now)
	*u.bill.Budget(r), u.budgets[r] = dollars, &dollars
}

// Costs describes this month's bill for each resource. Like Usage, it measures storage.
func (u *Universe) Costs(now wire.Time) []quota.Cost {
	now = u.advance(now)
	storage := u.storage()
	return u.bill.Costs(now, storage.Used-storage.Limit)
}
