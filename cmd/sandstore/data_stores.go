package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/sandstore/sandstore/sim/ops"
	"github.com/sandstore/sandstore/sim/report"
)

func dataSnapshot(d *dataCommand) {
	d.define("snapshot", "Make the next write of every key keep the version before it", writes, 0, 0)
	d.work = func([]string) (*answer, error) {
		return perform(d, ops.Snapshot{}, func(a *answer, s ops.Snapshotted) {
			if s.New {
				a.line("Took a snapshot at %s.", moment(s.At))
			} else {
				a.line("No new snapshot: there is one in each UTC day, and today's was taken at %s.", moment(s.At))
			}
		})
	}
}

func dataDeleteStore(d *dataCommand) {
	d.define("delete-store STORE", "Mark a standard store for deletion", writes, 1, 1)
	d.work = func(args []string) (*answer, error) {
		return perform(d, ops.MarkStore{Name: ops.Text(args[0]), Deleted: true}, func(a *answer, s ops.Structure) {
			a.line("Marked %q, with %s, for deletion. It can be restored until %s.", s.Name, report.Count(s.Keys, "key"), moment(s.Expires))
		})
	}
}

func dataRestoreStore(d *dataCommand) {
	d.define("restore-store STORE", "Restore a store that is marked for deletion", writes, 1, 1)
	d.work = func(args []string) (*answer, error) {
		return perform(d, ops.MarkStore{Name: ops.Text(args[0])}, func(a *answer, s ops.Structure) {
			a.line("Restored %q, with %s.", s.Name, report.Count(s.Keys, "key"))
		})
	}
}

func dataFlush(d *dataCommand) {
	d.define("flush", "Empty every hash map, sorted map and queue", writes, 0, 0)
	var op ops.Flush
	d.Flags().BoolVar(&op.Test, "test", false, "flush the TEST scope, which Studio uses, rather than LIVE")
	d.work = func([]string) (*answer, error) {
		return perform(d, op, func(a *answer, f ops.Flushed) {
			a.line("Flushed %s from the %s scope.", report.Count(f.Items, "item"), onlyIf(op.Test, "TEST")+onlyIf(!op.Test, "LIVE"))
		})
	}
}

func dataUsage(d *dataCommand) {
	d.define("usage", "Show the quotas, and the estimated monthly cost", reads, 0, 0)
	d.work = func([]string) (*answer, error) {
		return perform(d, ops.Usage{}, func(a *answer, r ops.Report) {
			a.line("At %s: %s now, %d ever.", moment(r.Clock), report.Count(r.Users, "user"), r.LifetimeUsers)
			var rows [][]string
			for _, q := range r.Quotas {
				rows = append(rows, []string{q.Name + onlyIf(q.Test, " (TEST)"), strconv.Itoa(q.Used), strconv.Itoa(q.Limit), q.Unit, q.Subject})
			}
			a.line("")
			a.table("QUOTA,USED,LIMIT,UNIT,MOST BY", rows)
			a.line("")
			showCosts(a, r)
		})
	}
}

func dataBudget(d *dataCommand) {
	d.define("budget RESOURCE DOLLARS", "Set a monthly budget of Extended Services on a running server; 0 is off", reads, 2, 2)
	d.work = func(args []string) (*answer, error) {
		if d.url == "" {
			return nil, errors.New("a data file keeps no budgets; set them under [extended] in sandstore.toml")
		}
		dollars, err := strconv.ParseFloat(args[1], 64)
		if err != nil {
			return nil, fmt.Errorf("a budget is a number of dollars, such as 2.50, not %q", args[1])
		}
		return perform(d, ops.SetBudget{Resource: args[0], Dollars: dollars}, showCosts)
	}
}

func showCosts(a *answer, r ops.Report) {
	var rows [][]string
	for _, c := range r.Costs {
		if c.Budget > 0 || c.Excess > 0 {
			excess := strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.9f", c.Excess), "0"), ".")
			rows = append(rows, []string{c.Resource, dollars(c.Budget), excess + " " + c.Unit, dollars(c.Spent), dollars(c.Estimate), onlyIf(c.Throttled, "throttled")})
		}
	}
	if rows != nil {
		a.table("EXTENDED,BUDGET,ABOVE THE QUOTA,SPENT,MONTH'S ESTIMATE,STATE", rows)
	}
	a.line("Estimated monthly cost: %s", dollars(r.MonthlyCost))
}

// dollars shows an amount below a cent too, since a rehearsal is short.
func dollars(amount float64) string {
	if amount > 0 && amount < 0.01 {
		return fmt.Sprintf("$%.6f", amount)
	}
	return fmt.Sprintf("$%.2f", amount)
}
