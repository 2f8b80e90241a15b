package ops

import (
	"fmt"
	"strings"

	"github.com/sandstore/sandstore/stores/quota"
)

// Usage reports the experience's quotas, and what Extended Services cost.
type Usage struct{}

// Report is the result of Usage.
type Report struct {
	Clock         Time         `json:"clock"`
	Users         int          `json:"users"`
	LifetimeUsers int          `json:"lifetimeUsers"`
	Quotas        []Quota      `json:"quotas"`
	Costs         []quota.Cost `json:"costs"`       // one for each resource
	MonthlyCost   float64      `json:"monthlyCost"` // the sum of their estimates, in US dollars
}

// Quota is the present use of a quota.
type Quota struct {
	Name    string `json:"name"`
	Test    bool   `json:"test,omitempty"`
	Used    int    `json:"used"`
	Limit   int    `json:"limit"`
	Unit    string `json:"unit"`
	Subject string `json:"subject,omitempty"`
}

// Run implements Operation.
func (Usage) Run(site Site) (Report, error) {
	u, now := site.Universe(), site.Now()
	users := u.State(now).Users
	report := Report{Clock: Time(now), Users: users.Concurrent, LifetimeUsers: users.Lifetime, Costs: u.Costs(now)}
	for _, use := range u.Usage(now) {
		report.Quotas = append(report.Quotas, Quota{use.Name, use.Test, use.Used, use.Limit, use.Unit, use.Subject})
	}
	for _, cost := range report.Costs {
		report.MonthlyCost += cost.Estimate
	}
	return report, nil
}

// SetBudget switches Extended Services on for a resource, with a monthly budget
// in US dollars, or off with 0. It lasts as long as the process.
type SetBudget struct {
	Resource string  `json:"resource"` // as a quota.Cost names it
	Dollars  float64 `json:"dollars"`
}

// Run implements Operation.
func (op SetBudget) Run(site Site) (Report, error) {
	if valid := op.Dollars >= 0 && op.Dollars <= 1e9; !valid { // NaN is not
		return Report{}, fmt.Errorf("a budget is from 0 to 1000000000 dollars, not %v", op.Dollars)
	}
	var names []string
	for resource := range quota.Resource(quota.NumResources) {
		if names = append(names, resource.String()); resource.String() == op.Resource {
			site.Universe().SetBudget(site.Now(), resource, op.Dollars)
			return Usage{}.Run(site)
		}
	}
	return Report{}, fmt.Errorf("the resource must be one of %s, not %q", strings.Join(names, ", "), op.Resource)
}
